# Lets a test hand a header to the front end.
add_library(read_models STATIC read_models.cpp)
target_include_directories(read_models PUBLIC ..)
target_link_libraries(read_models PUBLIC ingot_frontend ingot::dsl)
target_compile_definitions(read_models PUBLIC INGOT_SOURCE="${PROJECT_SOURCE_DIR}"
                                       PRIVATE INGOT_HANA="${INGOT_HANA_INCLUDE_DIR}")

ingot_add_test(frontend_tests SOURCES functions_test.cpp models_test.cpp LIBRARIES read_models ingot_passes)
ingot_add_kernels(frontend_tests functions.hpp KERNELS gradient)
