# These tests are static_asserts, so to compile is to pass.
add_library(dsl_tests OBJECT keys_test.cpp shapes_test.cpp)
target_link_libraries(dsl_tests PRIVATE ingot::dsl)

set(check -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Werror "-I${PROJECT_SOURCE_DIR}/dsl/include"
          -isystem "${INGOT_HANA_INCLUDE_DIR}")
get_target_property(headers ingot_dsl HEADER_SET)
add_test(NAME "dsl_tests: each header compiles alone" COMMAND "${CMAKE_CXX_COMPILER}" ${check} -xc++-header ${headers})
if(INGOT_GCC)
  add_test(NAME "dsl_tests: under GCC" COMMAND "${INGOT_GCC}" ${check} keys_test.cpp shapes_test.cpp
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endif()
