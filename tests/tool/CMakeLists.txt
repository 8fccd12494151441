add_executable(any_tool any_tool.cpp)
target_link_libraries(any_tool PRIVATE test_models ingot::tool)

ingot_add_test(tool_tests
  SOURCES arrays_test.cpp process_test.cpp tables_test.cpp
  LIBRARIES test_models ingot::image)
add_dependencies(tool_tests any_tool)
target_compile_definitions(tool_tests PRIVATE "ANY_TOOL=\"$<TARGET_FILE:any_tool>\""
                                              "MPIEXEC=\"$<$<TARGET_EXISTS:ingot_mpi>:${MPIEXEC_EXECUTABLE}>\"")
target_compile_options(tool_tests PRIVATE -O0)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_SOURCE_DIR}/run_alone.cmake")
