find_package(Clang CONFIG REQUIRED)

add_library(ingot_frontend STATIC assemble.cpp frontend.cpp math_library.cpp operators.cpp read_function.cpp)
target_include_directories(ingot_frontend SYSTEM PRIVATE ${CLANG_INCLUDE_DIRS})
target_link_libraries(ingot_frontend PUBLIC ingot_ir PRIVATE clang-cpp LLVM ${CMAKE_DL_LIBS})
