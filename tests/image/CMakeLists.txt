ingot_add_test(image_tests SOURCES fine_tuning_test.cpp image_test.cpp LIBRARIES ingot::image)
ingot_add_kernels(image_tests models.hpp KERNELS predict train)
target_compile_definitions(image_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
