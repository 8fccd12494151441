add_library(uncertain_models STATIC)
ingot_add_kernels(uncertain_models heads.hpp KERNELS predict train)
ingot_add_kernels(uncertain_models classifiers.hpp KERNELS predict train gradient)
set_target_properties(uncertain_models PROPERTIES LINKER_LANGUAGE CXX)

add_executable(uncertain_tool uncertain_tool.cpp)
target_include_directories(uncertain_tool PRIVATE ..)
target_link_libraries(uncertain_tool PRIVATE uncertain_models ingot::tool)

ingot_add_test(uncertainty_tests
  SOURCES classes_test.cpp distribution_test.cpp ensemble_test.cpp intervals_test.cpp tool_test.cpp
          ../support/allocations.cpp
  LIBRARIES uncertain_models)
add_dependencies(uncertainty_tests uncertain_tool)
target_compile_definitions(uncertainty_tests PRIVATE
  "ANY_TOOL=\"$<TARGET_FILE:uncertain_tool>\""
  "PENGUINS=\"${PROJECT_SOURCE_DIR}/examples/penguins/penguins.csv\""
  "RECORDED=\"${CMAKE_CURRENT_SOURCE_DIR}/scipy.safetensors\"")
target_compile_options(uncertainty_tests PRIVATE -O0)
