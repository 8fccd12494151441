# Compiling generated sources into a user's target, each with the flags of its instruction set.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/instruction_sets.cmake")

# Unlike target_link_libraries, this leaves the user free to call that with or without keywords.
function(_ingot_link target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${ARGN})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
endfunction()

function(_ingot_object_library library arch)
  add_library(${library} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${library} PRIVATE ingot::kernels)
  set_target_properties(${library} PROPERTIES
    CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF CXX_CLANG_TIDY "" UNITY_BUILD OFF
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN OFF
    INTERPROCEDURAL_OPTIMIZATION OFF)
  _ingot_kernel_flags(${arch} flags)
  target_compile_options(${library} PRIVATE ${flags})
  if(NOT arch STREQUAL "any")
    target_compile_definitions(${library} PRIVATE INGOT_TARGET=${arch})
  endif()
endfunction()

# Parsing xsimd takes as long as compiling a small model, so libraries with equal flags share a precompiled
# header. Runs when the folder's flags are final. A compiler cache does better without one.
function(_ingot_precompile library arch)
  get_target_property(launcher ${library} CXX_COMPILER_LAUNCHER)
  if(launcher OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  get_target_property(options ${library} COMPILE_OPTIONS)
  get_directory_property(settings COMPILE_DEFINITIONS)
  foreach(type IN ITEMS ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
    string(TOUPPER ${type} type)
    list(APPEND settings "${CMAKE_CXX_FLAGS_${type}}")
  endforeach()
  string(SHA1 key "${options} ${settings} ${CMAKE_CXX_FLAGS}")
  string(SUBSTRING ${key} 0 8 key)

  set(shared ingot_precompiled_${arch}_${key})
  if(NOT TARGET ${shared})
    set(empty "${CMAKE_BINARY_DIR}/CMakeFiles/ingot_empty.cpp")
    file(CONFIGURE OUTPUT "${empty}" CONTENT "")
    _ingot_object_library(${shared} ${arch} "${empty}")
    set_target_properties(${shared} PROPERTIES COMPILE_OPTIONS "${options}")
    target_precompile_headers(${shared} PRIVATE <ingot/kernels.hpp>)
  endif()
  target_precompile_headers(${library} REUSE_FROM ${shared})
endfunction()

# Compiles sources that the target `generation` writes into `target`, for `arch` or for "any" CPU.
function(_ingot_compile target generation arch)
  set(library ${generation}_${arch})
  _ingot_object_library(${library} ${arch} ${ARGN})
  add_dependencies(${library} ${generation})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${library}>)
  if(NOT arch STREQUAL "any")
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _ingot_precompile ${library} ${arch})")
  endif()
endfunction()
