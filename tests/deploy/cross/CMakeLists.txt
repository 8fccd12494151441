cmake_minimum_required(VERSION 3.25)
project(cross CXX)
find_package(ingot REQUIRED)

add_executable(board main.cpp)
ingot_add_kernels(board ../models.hpp MODEL spread WEIGHTS "${WEIGHTS}")
