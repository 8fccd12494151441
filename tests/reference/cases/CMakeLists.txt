# The kernels here are built under a user's -ffast-math, which must make no difference to them.
string(APPEND CMAKE_CXX_FLAGS " -ffast-math")
set_source_files_properties(cases_test.cpp PROPERTIES COMPILE_OPTIONS -fno-fast-math)

ingot_add_test(case_tests SOURCES cases_test.cpp fast_math_test.cpp)
ingot_add_kernels(case_tests predicting.hpp KERNELS predict)
ingot_add_kernels(case_tests differentiating.hpp KERNELS gradient)
ingot_add_kernels(case_tests training.hpp KERNELS train)
