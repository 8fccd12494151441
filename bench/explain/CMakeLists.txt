ingot_add_benchmark(bench_explain main.cpp)
ingot_add_kernels(bench_explain small.hpp KERNELS explain)
target_include_directories(bench_explain PRIVATE ..)
target_link_libraries(bench_explain PRIVATE resnets)
