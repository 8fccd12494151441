# Compiled once, for the tests of the runtime and of the tool.
add_library(test_models STATIC)
ingot_add_kernels(test_models models.hpp KERNELS predict train gradient)
set_target_properties(test_models PROPERTIES LINKER_LANGUAGE CXX)
target_compile_definitions(test_models INTERFACE
  "FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/fixtures\""
  "PENGUINS=\"${PROJECT_SOURCE_DIR}/examples/penguins/penguins.csv\"")

ingot_add_test(runtime_tests
  SOURCES checkpoint_test.cpp fit_test.cpp network_test.cpp pytorch_test.cpp scaling_test.cpp weights_test.cpp
          latent_test.cpp ../support/allocations.cpp
  LIBRARIES test_models)
# Checks gain nothing from the optimiser, which would double their time to compile.
target_compile_options(runtime_tests PRIVATE -O0)
