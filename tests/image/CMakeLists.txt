ingot_add_test(image_tests SOURCES image_test.cpp LIBRARIES ingot::image)
target_compile_definitions(image_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
