find_path(INGOT_HANA_INCLUDE_DIR boost/hana.hpp REQUIRED)

add_library(ingot_dsl INTERFACE)
add_library(ingot::dsl ALIAS ingot_dsl)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp)
target_sources(ingot_dsl INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_compile_features(ingot_dsl INTERFACE cxx_std_20)
target_include_directories(ingot_dsl SYSTEM INTERFACE "${INGOT_HANA_INCLUDE_DIR}")
