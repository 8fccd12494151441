find_package(fmt REQUIRED)
set(INGOT_DRAWN_NETWORKS "1;6;5" CACHE STRING "The seed, then how many dense and convolutional networks to test")

add_executable(draw_networks draw_networks.cpp)
target_link_libraries(draw_networks PRIVATE fmt::fmt)
set(drawn "${CMAKE_CURRENT_BINARY_DIR}/networks.hpp")
add_custom_command(OUTPUT "${drawn}" COMMAND draw_networks "${drawn}" ${INGOT_DRAWN_NETWORKS} DEPENDS draw_networks)

include(kernel_checks.cmake)
ingot_add_test(codegen_test SOURCES drawn.cpp gradients_test.cpp kernels_test.cpp passes_test.cpp
                                    pool_first_test.cpp trial.cpp
               LIBRARIES drawn_kernels ingot_frontend ingot_passes)
set(archs neon)
if(INGOT_ARCHS)
  set(archs ${INGOT_ARCHS})
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(archs avx512 avx2 sse2)
endif()
add_drawn_kernels("${drawn}" ${archs})
set_source_files_properties(drawn.cpp PROPERTIES COMPILE_DEFINITIONS
  "INGOT_DRAWN_HEADER=\"${drawn}\";INGOT_DRAWN_ARGUMENTS=\"-I${PROJECT_SOURCE_DIR}/dsl/include\",\"-I${INGOT_HANA_INCLUDE_DIR}\"")
