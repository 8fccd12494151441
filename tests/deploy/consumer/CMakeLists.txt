# A user's project, with every awkward feature at once.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

function(describe_settings result)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  get_directory_property(link_options LINK_OPTIONS)
  set(${result} "${options} ${definitions} ${link_options} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}
      ${CMAKE_CXX_FLAGS_RELEASE} ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_STANDARD} ${CMAKE_POSITION_INDEPENDENT_CODE}
      ${CMAKE_PREFIX_PATH}" PARENT_SCOPE)
endfunction()

describe_settings(before)
if(INGOT_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(ingot GIT_REPOSITORY "${INGOT_REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(ingot)
else()
  find_package(ingot 0.1 REQUIRED)
endif()
describe_settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "Ingot changed the project's settings from ${before} to ${after}")
endif()

# OUTPUTS comes from CMAKE_CXX_FLAGS.
add_library(settings INTERFACE)
target_compile_definitions(settings INTERFACE WIDTH=16)
target_include_directories(settings INTERFACE functions)

add_library(models SHARED)
target_link_libraries(models PUBLIC settings)
ingot_add_kernels(models models/line.hpp KERNELS predict train ARCHS avx512 sse2)
ingot_add_kernels(models models/gate.hpp KERNELS predict ARCHS sse2)

add_executable(app app.cpp)
target_link_libraries(app models)

ingot_add_tool(tool models/line.hpp MODEL plant::line KERNELS predict)
target_link_libraries(tool PRIVATE settings)

set(weights "${CMAKE_CURRENT_BINARY_DIR}/trained.safetensors")
add_custom_command(OUTPUT "${weights}" COMMAND app "${weights}" DEPENDS app VERBATIM)
add_executable(deployed deployed.cpp)
target_link_libraries(deployed PRIVATE settings)
target_compile_options(deployed PRIVATE -fno-exceptions)
ingot_add_kernels(deployed models/line.hpp WEIGHTS "${weights}")

add_library(mismatched OBJECT EXCLUDE_FROM_ALL mismatched.cpp)
target_link_libraries(mismatched PRIVATE models)
add_library(forgetful OBJECT EXCLUDE_FROM_ALL forgetful.cpp)
target_link_libraries(forgetful PRIVATE settings ingot::dsl ingot::runtime)
add_library(hopeful OBJECT EXCLUDE_FROM_ALL hopeful.cpp)
target_link_libraries(hopeful PRIVATE ingot::runtime)
