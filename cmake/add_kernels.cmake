# ingot_add_kernels and ingot_add_tool.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/compile.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/export.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/generate.cmake")

# Readies `target` to include what is generated from `header`. Sets `generation`, the name for the target that
# generates it, and `base`, which the files' names start with.
function(_ingot_make_room target header)
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE)_LIBRARY)$")
    message(FATAL_ERROR "ingot_add_kernels: ${target} must be an executable, or a static, shared or module library")
  endif()
  cmake_path(GET header STEM LAST_ONLY stem)
  string(MAKE_C_IDENTIFIER "${target}_${stem}_kernels" generation)
  if(TARGET ${generation})
    message(FATAL_ERROR "ingot_add_kernels: ${target} already has a \"${stem}.kernels.hpp\". Name each header "
                        "once, and give two headers different names.")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  _ingot_link(${target} ingot::dsl ingot::table)
  set(generation ${generation} PARENT_SCOPE)
  set(base "${folder}/${stem}.kernels" PARENT_SCOPE)
endfunction()

# All of ingot_add_kernels but the runtime.
function(_ingot_compile_kernels target header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODEL" "KERNELS;ARCHS")
  set(unknown ${arg_KERNELS})
  list(REMOVE_ITEM unknown predict train gradient explain)
  list(APPEND unknown ${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES})
  if(unknown)
    message(FATAL_ERROR "ingot_add_kernels(TARGET HEADER [MODEL name] [KERNELS predict train gradient explain] "
                        "[ARCHS ...]) does not understand: ${unknown}")
  endif()
  _ingot_choose_archs(arg_ARCHS)
  cmake_path(ABSOLUTE_PATH header NORMALIZE)
  _ingot_make_room(${target} "${header}")

  set(endings cpp)
  if(NOT arg_KERNELS OR arg_KERNELS MATCHES "gradient|explain")
    list(APPEND endings gradients.cpp)
  endif()
  set(files "${base}.hpp" "${base}.cpp")
  foreach(arch IN LISTS arg_ARCHS)
    list(TRANSFORM endings PREPEND "${base}.${arch}." OUTPUT_VARIABLE sources_${arch})
    list(APPEND files ${sources_${arch}})
  endforeach()

  list(TRANSFORM arg_ARCHS PREPEND --target= OUTPUT_VARIABLE targets)
  list(TRANSFORM arg_KERNELS PREPEND --kernels=)
  list(TRANSFORM arg_MODEL PREPEND --model=)
  _ingot_generate(${generation} PROGRAM gen HEADER "${header}" SEEN_BY ${target} BASE "${base}" FILES ${files}
                  ARGUMENTS ${targets} ${arg_KERNELS} ${arg_MODEL})
  add_dependencies(${target} ${generation})
  _ingot_compile(${target} ${generation} any "${base}.cpp")
  foreach(arch IN LISTS arg_ARCHS)
    _ingot_compile(${target} ${generation} ${arch} ${sources_${arch}})
  endforeach()
endfunction()

# ingot_add_kernels with WEIGHTS.
function(_ingot_embed target header)
  _ingot_parse_export("ingot_add_kernels(TARGET")
  _ingot_make_room(${target} "${header}")
  _ingot_compile_weights(${target} ${generation} "${header}" "${base}" "")
  _ingot_link(${target} ingot::embedded)
endfunction()

# ingot_add_kernels(TARGET HEADER [MODEL name] [KERNELS predict train gradient explain] [ARCHS ...])
# ingot_add_kernels(TARGET HEADER WEIGHTS file [MODEL name] [INTERVALS] [JACOBIAN] [ARCHS ...])
#
# Compiles the kernels of HEADER's models into TARGET, which can then include "STEM.kernels.hpp". With WEIGHTS it
# gets one trained model, for ingot::embedded, and does not link the runtime.
function(ingot_add_kernels target header)
  if("WEIGHTS" IN_LIST ARGN)
    _ingot_embed(${target} "${header}" ${ARGN})
    return()
  endif()
  if(NOT TARGET ingot::runtime)
    message(FATAL_ERROR "This Ingot's runtime was not built for ${CMAKE_SYSTEM_PROCESSOR}. Compile trained "
                        "WEIGHTS in, which needs no runtime, or cross-compile Ingot with INGOT_HOST_PREFIX.")
  endif()
  _ingot_compile_kernels(${target} "${header}" ${ARGN})
  _ingot_link(${target} ingot::runtime)
endfunction()

# ingot_add_tool(NAME HEADER MODEL name [KERNELS ...] [ARCHS ...]): the command-line program of one model.
function(ingot_add_tool name header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODEL;WEIGHTS" "")
  if(NOT arg_MODEL)
    message(FATAL_ERROR "ingot_add_tool(${name} ${header}) needs MODEL and the name of a model")
  elseif(arg_WEIGHTS)
    message(FATAL_ERROR "ingot_add_tool takes no WEIGHTS: the tool reads them with --weights")
  endif()
  cmake_path(GET header STEM LAST_ONLY stem)
  set(main "${CMAKE_CURRENT_BINARY_DIR}/${name}.kernels/main.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tool_main.cpp.in" "${main}" @ONLY)
  add_executable(${name} "${main}")
  ingot_add_kernels(${name} "${header}" ${ARGN})
  _ingot_link(${name} ingot::tool)
endfunction()
