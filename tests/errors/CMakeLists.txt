ingot_add_test(error_tests SOURCES error_test.cpp)
target_compile_definitions(error_tests PRIVATE
  INGOT_SOURCE="${PROJECT_SOURCE_DIR}"
  INGOT_HANA="${INGOT_HANA_INCLUDE_DIR}"
  INGOT_CLANG="${CMAKE_CXX_COMPILER}"
  INGOT_GCC="$<$<BOOL:${INGOT_GCC}>:${INGOT_GCC}>")
