# The kernels are slow to compile, so every program that needs a ResNet links this library.
add_library(resnets STATIC imagenet.cpp)
ingot_add_kernels(resnets models.hpp KERNELS explain)
target_include_directories(resnets PUBLIC .)
target_link_libraries(resnets PUBLIC ingot::image)
target_compile_definitions(resnets PRIVATE
  "RESNET_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"" "CMAKE_PROGRAM=\"${CMAKE_COMMAND}\"")

add_executable(example_resnet main.cpp)
set_target_properties(example_resnet PROPERTIES OUTPUT_NAME resnet)
target_link_libraries(example_resnet PRIVATE resnets)
add_test(NAME "example: resnet" COMMAND example_resnet)
set_tests_properties("example: resnet" PROPERTIES SKIP_REGULAR_EXPRESSION "cannot fetch")

add_executable(resnet18_tool tool.cpp)
target_link_libraries(resnet18_tool PRIVATE resnets ingot::tool)
add_test(NAME "example: resnet18_tool" COMMAND sh -c
  [["$0" predict "$1" --weights "${XDG_CACHE_HOME:-$HOME/.cache}/ingot/weights/resnet18.a1_in1k.safetensors"]]
  $<TARGET_FILE:resnet18_tool> "${CMAKE_CURRENT_SOURCE_DIR}/chelsea.png")
set_tests_properties("example: resnet18_tool" PROPERTIES DEPENDS "example: resnet"
  PASS_REGULAR_EXPRESSION ",tabby," SKIP_REGULAR_EXPRESSION "No such file")
