find_package(Catch2 3 REQUIRED)
include(Catch)

# ingot_add_test(NAME SOURCES files... LIBRARIES targets...): a Catch2 program whose cases CTest runs.
function(ingot_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain ${arg_LIBRARIES})
  # Catch2's macros use __COUNTER__.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
  catch_discover_tests(${name} TEST_PREFIX "${name}: " DISCOVERY_MODE PRE_TEST)
endfunction()
add_subdirectory(data)
add_subdirectory(image)
add_subdirectory(plot)
add_subdirectory(codegen)
add_subdirectory(fuzz)
add_subdirectory(resnet)
