# Running ingot-gen or ingot-export on a header.
include_guard(GLOBAL)

set(INGOT_HOST_PREFIX "" CACHE PATH "For cross-compiling Ingot: where an Ingot that runs on this machine is installed")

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

  set(flags "")
  foreach(type IN ITEMS "" ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
    string(TOUPPER "CMAKE_CXX_FLAGS_${type}" variable)
    string(REGEX REPLACE "_$" "" variable ${variable})
    separate_arguments(words NATIVE_COMMAND "${${variable}}")
    list(FILTER words INCLUDE REGEX "^-[DUI].")
    if(type)
      list(TRANSFORM words REPLACE ".+" "$<$<CONFIG:${type}>:\\0>")
    endif()
    list(APPEND flags ${words})
  endforeach()

  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(${result} --target=${machine} -nostdlibinc ${system} ${flags}
      "$<$<IN_LIST:${standard},23$<SEMICOLON>26>:-std=c++${standard}>"
      "$<$<BOOL:${includes}>:-I$<JOIN:${includes},$<SEMICOLON>-I>>"
      "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>"
      "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,INCLUDE,^-[DUI].>" PARENT_SCOPE)
endfunction()

# _ingot_generate(NAME PROGRAM gen|export HEADER file SEEN_BY target BASE path ARGUMENTS ... FILES ... [DEPENDS ...])
#
# Adds the target NAME, which brings FILES up to date. Their names start with BASE.
function(_ingot_generate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROGRAM;HEADER;SEEN_BY;BASE" "ARGUMENTS;FILES;DEPENDS")
  set(program ingot::${arg_PROGRAM})
  if(INGOT_HOST_PREFIX)
    set(program "${INGOT_HOST_PREFIX}/bin/ingot-${arg_PROGRAM}")
  endif()
  cmake_path(GET arg_BASE PARENT_PATH folder)
  cmake_path(GET arg_HEADER FILENAME header_name)
  file(MAKE_DIRECTORY "${folder}")
  _ingot_parser_arguments(${arg_SEEN_BY} parser)
  # The files are by-products, so that those that the generator leaves alone are not compiled again.
  add_custom_command(
    OUTPUT "${arg_BASE}.stamp"
    BYPRODUCTS ${arg_FILES}
    COMMAND "${program}" "${arg_HEADER}" "--output=${arg_BASE}" ${arg_ARGUMENTS} -- ${parser}
    COMMAND "${CMAKE_COMMAND}" -E touch "${arg_BASE}.stamp"
    DEPENDS "${program}" "${arg_HEADER}" ${arg_DEPENDS}
    DEPFILE "${arg_BASE}.d"
    COMMENT "Generating the kernels of ${header_name} for ${arg_SEEN_BY}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} DEPENDS "${arg_BASE}.stamp")
  if(TARGET ingot_generated_kernels)
    add_dependencies(ingot_generated_kernels ${name})
  endif()
endfunction()
