cmake_minimum_required(VERSION 3.25)
project(ingot VERSION 0.1.0 LANGUAGES C CXX)

option(INGOT_DEVELOP "Build the tests, examples and benchmarks, with warnings as errors"
       ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(INGOT_DEVELOP)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wpedantic -Werror)
  # What clang-tidy needs before it can read the programs that use kernels.
  add_custom_target(ingot_generated_kernels)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  # Inside a user's project only what they link is built, and NaN keeps its meaning whatever their flags.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
  add_compile_options(-fno-fast-math -w)
endif()

set(INGOT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")
if(INGOT_SANITIZE)
  add_compile_options(-fsanitize=${INGOT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${INGOT_SANITIZE})
endif()

add_subdirectory(table)
add_subdirectory(dsl)
add_subdirectory(runtime/data)
add_subdirectory(runtime/image)
add_subdirectory(runtime/plot)
add_subdirectory(runtime)
add_subdirectory(runtime/uncertainty)
add_subdirectory(runtime/tool)
add_subdirectory(codegen)
add_subdirectory(export)
include(cmake/add_kernels.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(INGOT_DEVELOP)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
