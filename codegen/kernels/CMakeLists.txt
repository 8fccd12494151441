find_package(xsimd 14.2 REQUIRED)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp)
add_library(ingot_kernels INTERFACE)
add_library(ingot::kernels ALIAS ingot_kernels)
target_sources(ingot_kernels INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_link_libraries(ingot_kernels INTERFACE ingot::table xsimd)
target_compile_features(ingot_kernels INTERFACE cxx_std_20)
