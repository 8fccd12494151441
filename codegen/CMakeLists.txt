find_package(fmt REQUIRED)

add_library(ingot_ir STATIC
  ir/affine.cpp ir/function.cpp ir/interpret.cpp ir/print.cpp ir/scalar.cpp ir/scalar_ops.cpp ir/tensor.cpp)
target_include_directories(ingot_ir PUBLIC . kernels/include)
target_link_libraries(ingot_ir PUBLIC ingot::table fmt::fmt)

add_library(ingot_passes STATIC passes/derivatives.cpp passes/differentiate.cpp)
target_link_libraries(ingot_passes PUBLIC ingot_ir)

add_subdirectory(frontend)
