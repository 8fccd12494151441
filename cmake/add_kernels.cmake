# ingot_add_kernels and ingot_add_tool.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/instruction_sets.cmake")

set(INGOT_GENERATOR "" CACHE FILEPATH "An ingot-gen that runs on this machine, for cross-compiling")

# What makes the generator's Clang see a header as `target`'s compiler does.
function(_ingot_parser_arguments target result)
  # A compiler's own headers suit that compiler alone.
  set(system ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(FILTER system EXCLUDE REGEX "/lib/(gcc(-cross)?/[^/]+|clang)/[0-9.]+/include(-fixed)?$")
  list(TRANSFORM system PREPEND -isystem)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -dumpmachine OUTPUT_VARIABLE machine
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(CMAKE_CXX_COMPILER_TARGET)
    set(machine ${CMAKE_CXX_COMPILER_TARGET})
  endif()

  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  list(FILTER flags INCLUDE REGEX "^-[DUI].")
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(${result} --target=${machine} -nostdlibinc ${system} ${flags}
      "$<$<BOOL:${includes}>:-I$<JOIN:${includes},$<SEMICOLON>-I>>"
      "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>"
      "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,INCLUDE,^-[DUI].>" PARENT_SCOPE)
endfunction()

# Unlike target_link_libraries, this leaves the user free to call that with or without keywords.
function(_ingot_link target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${ARGN})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
endfunction()

# All of ingot_add_kernels but the runtime.
function(_ingot_compile_kernels target header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODEL" "KERNELS;ARCHS")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "ingot_add_kernels(TARGET HEADER [MODEL name] [KERNELS ...] [ARCHS ...]) does not "
                        "understand: ${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  if(NOT arg_ARCHS)
    _ingot_default_archs(arg_ARCHS)
  endif()
  cmake_path(ABSOLUTE_PATH header NORMALIZE)
  cmake_path(GET header STEM stem)
  string(MAKE_C_IDENTIFIER "${target}_${stem}_kernels" library)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
  set(base "${folder}/${stem}.kernels")
  file(MAKE_DIRECTORY "${folder}")

  set(sources "${base}.cpp")
  foreach(arch IN LISTS arg_ARCHS)
    _ingot_kernel_flags(${arch} flags)
    list(APPEND sources "${base}.${arch}.cpp")
    set_source_files_properties("${base}.${arch}.cpp" PROPERTIES COMPILE_OPTIONS "${flags}")
  endforeach()

  set(generator ingot::gen)
  if(INGOT_GENERATOR)
    set(generator "${INGOT_GENERATOR}")
  endif()
  list(TRANSFORM arg_ARCHS PREPEND --target=)
  list(TRANSFORM arg_KERNELS PREPEND --kernels=)
  list(TRANSFORM arg_MODEL PREPEND --model=)
  _ingot_parser_arguments(${target} parser)
  # The sources are by-products, so that those that the generator leaves alone are not compiled again.
  add_custom_command(
    OUTPUT "${base}.stamp"
    BYPRODUCTS "${base}.hpp" ${sources}
    COMMAND "${generator}" "${header}" "--output=${base}" ${arg_ARCHS} ${arg_KERNELS} ${arg_MODEL} -- ${parser}
    COMMAND "${CMAKE_COMMAND}" -E touch "${base}.stamp"
    DEPENDS "${generator}" "${header}"
    DEPFILE "${base}.d"
    COMMENT "Generating the kernels of ${stem} for ${target}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${library}_sources DEPENDS "${base}.stamp")
  if(TARGET generated_kernels)
    add_dependencies(generated_kernels ${library}_sources)
  endif()

  add_library(${library} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${library} PRIVATE ingot::kernels)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF CXX_CLANG_TIDY ""
                                              CXX_SCAN_FOR_MODULES OFF)
  add_dependencies(${library} ${library}_sources)
  add_dependencies(${target} ${library}_sources)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${library}>)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  _ingot_link(${target} ingot::dsl ingot::table)
endfunction()

# ingot_add_kernels(TARGET HEADER [MODEL name] [KERNELS predict train gradient explain] [ARCHS ...])
#
# Compiles the kernels of HEADER's models into TARGET, which can then include "STEM.kernels.hpp".
function(ingot_add_kernels target header)
  _ingot_compile_kernels(${target} "${header}" ${ARGN})
  _ingot_link(${target} ingot::runtime)
endfunction()

# ingot_add_tool(NAME HEADER MODEL name [KERNELS ...] [ARCHS ...]): the command-line program of one model.
function(ingot_add_tool name header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODEL" "")
  if(NOT arg_MODEL)
    message(FATAL_ERROR "ingot_add_tool(${name} ${header}) needs MODEL and the name of a model")
  endif()
  cmake_path(GET header STEM stem)
  set(main "${CMAKE_CURRENT_BINARY_DIR}/${name}.kernels/main.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tool_main.cpp.in" "${main}" @ONLY)
  add_executable(${name} "${main}")
  ingot_add_kernels(${name} "${header}" ${ARGN})
  _ingot_link(${name} ingot::tool)
endfunction()
