ingot_add_test(reference_tests
  SOURCES interpreter_test.cpp kernels_test.cpp recording.cpp
  LIBRARIES read_models ingot_passes)
ingot_add_kernels(reference_tests models.hpp KERNELS predict train gradient)

add_subdirectory(cases)
