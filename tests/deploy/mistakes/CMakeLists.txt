cmake_minimum_required(VERSION 3.25)
project(mistakes CXX)
find_package(ingot REQUIRED)

add_library(app STATIC)
set(header "${CMAKE_CURRENT_SOURCE_DIR}/../models.hpp")
cmake_language(EVAL CODE "${MISTAKE}")
