# ingot_add_example(NAME [SOURCES files...] [KERNELS ...] [LIBRARIES targets...] [TEST_ARGUMENTS ...])
#
# Called from examples/NAME, builds main.cpp, any other SOURCES and the kernels of models.hpp as the target
# example_NAME and the program build/examples/NAME/NAME. CTest runs it there, so an example checks its own
# result and fails with a status other than 0. EXAMPLE_FOLDER is the folder of its sources.
function(ingot_add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;KERNELS;LIBRARIES;TEST_ARGUMENTS")
  set(target example_${name})
  add_executable(${target} main.cpp ${arg_SOURCES})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_compile_definitions(${target} PRIVATE "EXAMPLE_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
  if(arg_KERNELS)
    list(PREPEND arg_KERNELS KERNELS)
  endif()
  ingot_add_kernels(${target} models.hpp ${arg_KERNELS})
  add_test(NAME "example: ${name}" COMMAND ${target} ${arg_TEST_ARGUMENTS})
endfunction()

add_subdirectory(calibration)
add_subdirectory(fashion)
add_subdirectory(mixture)
add_subdirectory(penguins)
add_subdirectory(resnet)
add_subdirectory(realtime)
add_subdirectory(uci)
add_subdirectory(uncertainty)
