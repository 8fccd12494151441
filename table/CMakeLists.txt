add_library(ingot_table INTERFACE)
add_library(ingot::table ALIAS ingot_table)
target_sources(ingot_table INTERFACE FILE_SET HEADERS BASE_DIRS include
               FILES include/ingot/table.h include/ingot/kernels_of.hpp)
