# The kernels of tests/codegen, built by another compiler or for another CPU.
cmake_minimum_required(VERSION 3.25)
project(replay CXX)
find_package(ingot REQUIRED)

include(../../codegen/kernel_checks.cmake)
add_drawn_kernels("${NETWORKS}" ${INGOT_ARCHS})
add_executable(replay main.cpp)
target_link_libraries(replay PRIVATE drawn_kernels)
