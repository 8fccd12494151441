find_package(Eigen3 CONFIG REQUIRED)
find_package(xsimd REQUIRED)

add_custom_target(benchmarks)

# ingot_add_benchmark(NAME SOURCE FLAG...): a program that only `./dev bench` builds.
function(ingot_add_benchmark name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_compile_options(${name} PRIVATE -O3 -DNDEBUG -ffp-contract=fast ${ARGN})
  add_dependencies(benchmarks ${name})
endfunction()

ingot_add_benchmark(peak peak.cpp -march=native)
target_link_libraries(peak PRIVATE xsimd)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  ingot_add_benchmark(peak_avx2 peak.cpp -mavx2 -mfma)
  target_link_libraries(peak_avx2 PRIVATE xsimd)
endif()

ingot_add_benchmark(one_row one_row/main.cpp -march=native)
ingot_add_kernels(one_row one_row/models.hpp KERNELS predict)
target_link_libraries(one_row PRIVATE Eigen3::Eigen)

add_subdirectory(explain)
ingot_add_benchmark(bench_uncertainty uncertainty/main.cpp)
ingot_add_kernels(bench_uncertainty uncertainty/models.hpp KERNELS predict train)

add_subdirectory(csv EXCLUDE_FROM_ALL)
add_subdirectory(first_answer EXCLUDE_FROM_ALL)
add_dependencies(benchmarks csv_bench first_answer)
