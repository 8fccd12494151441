find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(xsimd REQUIRED)

# The runtime's answers are the reference for exported code.
add_library(deploy_models STATIC)
ingot_add_kernels(deploy_models models.hpp KERNELS predict gradient)
add_executable(write_weights write_weights.cpp)
target_link_libraries(write_weights PRIVATE deploy_models)
set(weights controller.safetensors spread.safetensors boxed.safetensors digits.safetensors echo.safetensors)
add_custom_command(OUTPUT ${weights} spread.expected COMMAND write_weights DEPENDS write_weights)
add_custom_target(deploy_weights DEPENDS ${weights})

set(here "${CMAKE_CURRENT_BINARY_DIR}")
set(several "")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(several ARCHS sse2 avx2 avx512)
  ingot_export(controller models.hpp MODEL controller WEIGHTS "${here}/controller.safetensors" ARCHS avx2)
  ingot_export(neon models.hpp MODEL spread WEIGHTS "${here}/spread.safetensors" INTERVALS JACOBIAN ARCHS neon)
  add_dependencies(controller_kernels deploy_weights)
  add_dependencies(neon_kernels deploy_weights)
endif()
ingot_export(portable models.hpp MODEL spread WEIGHTS "${here}/spread.safetensors" INTERVALS JACOBIAN ${several})
ingot_export(classifier models.hpp MODEL digits WEIGHTS "${here}/digits.safetensors" JACOBIAN)
ingot_export(autoencoder models.hpp MODEL echo WEIGHTS "${here}/echo.safetensors" JACOBIAN)
add_library(embedded_model STATIC embedded_model.cpp)
ingot_add_kernels(embedded_model models.hpp MODEL boxed WEIGHTS "${here}/boxed.safetensors" INTERVALS JACOBIAN)
foreach(generation IN ITEMS portable_kernels classifier_kernels autoencoder_kernels embedded_model_models_kernels)
  add_dependencies(${generation} deploy_weights)
endforeach()

ingot_add_test(deploy_tests
  SOURCES export_test.cpp realtime_test.cpp watch.cpp ../support/allocations.cpp
  LIBRARIES deploy_models portable classifier autoencoder embedded_model)
target_compile_definitions(deploy_tests PRIVATE "WEIGHTS_FOLDER=\"${here}\"")
set(watched malloc calloc realloc posix_memalign aligned_alloc pthread_mutex_lock pthread_mutex_trylock
            pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_once __cxa_guard_acquire)
list(TRANSFORM watched PREPEND LINKER:--wrap=)
target_link_options(deploy_tests PRIVATE ${watched})

# The remaining tests build programs of their own, which could not link sanitised libraries.
if(INGOT_SANITIZE OR NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  return()
endif()

# Runs a script of this folder with the environment that common.sh describes.
function(add_script_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "REBUILDS" "NEEDS;PROVIDES" "")
  add_test(NAME "deploy: ${name}" COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${arg_UNPARSED_ARGUMENTS})
  get_target_property(xsimd_headers xsimd INTERFACE_INCLUDE_DIRECTORIES)
  set(environment "BUILD=${PROJECT_BINARY_DIR}" "OWN_CXX=${CMAKE_CXX_COMPILER}" "GCC=${INGOT_GCC}"
                  "PYTHON=${Python3_EXECUTABLE}" "XSIMD=${xsimd_headers}/xsimd")
  set_tests_properties("deploy: ${name}" PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
                       FIXTURES_REQUIRED "${arg_NEEDS}" FIXTURES_SETUP "${arg_PROVIDES}")
  if(arg_REBUILDS)
    set_tests_properties("deploy: ${name}" PROPERTIES LABELS rebuilds TIMEOUT 3000)
  endif()
endfunction()

add_script_test("an installed tree is complete" install.sh PROVIDES installed)
add_script_test("a moved tree, Clang, Ninja, Release" consumer.sh moved clang Ninja Release NEEDS installed)
add_script_test("a moved tree, cross-compiling" cross.sh NEEDS installed)
add_script_test("mistakes in CMake are named" mistakes.sh NEEDS installed)
add_script_test("an export runs from C and Python, on any x86 CPU" export.sh portable)
add_script_test("an export runs on aarch64" export.sh aarch64)
add_script_test("an export is small and needs nothing" export.sh small)
add_script_test("no instruction set leaks into another" leaks.sh)

add_script_test("a moved tree, GCC, Make, Debug" consumer.sh moved gcc "Unix Makefiles" Debug NEEDS installed REBUILDS)
add_script_test("FetchContent, Clang" consumer.sh fetched clang Ninja Debug NEEDS installed REBUILDS)
add_script_test("FetchContent, GCC" consumer.sh fetched gcc "Unix Makefiles" Debug NEEDS installed REBUILDS)
add_script_test("the conda package builds and installs" package.sh PROVIDES packaged REBUILDS)
add_script_test("the conda package, Clang" consumer.sh packaged clang "Unix Makefiles" Release NEEDS packaged REBUILDS)
add_script_test("the conda package, GCC" consumer.sh packaged gcc Ninja Release NEEDS packaged REBUILDS)
add_script_test("the interpreter's answers are recorded" replay.sh record PROVIDES recorded REBUILDS)
add_script_test("Clang's kernels on older CPUs" replay.sh clang NEEDS recorded REBUILDS)
add_script_test("GCC's kernels on every x86 CPU" replay.sh gcc NEEDS "recorded;installed" REBUILDS)
add_script_test("GCC's kernels on aarch64" replay.sh aarch64 NEEDS "recorded;installed" REBUILDS)

add_executable(replay_cases replay/main.cpp)
target_link_libraries(replay_cases PRIVATE drawn_kernels)
