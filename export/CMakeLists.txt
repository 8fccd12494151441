# All that exported code includes, beside the kernels' headers.
set(shared error scale_gradient scale_row uncertainty/calibrate_row uncertainty/distribution uncertainty/pieces
           uncertainty/prediction uncertainty/row_outputs)
list(TRANSFORM shared REPLACE ".+" "../runtime/include/ingot/\\0.hpp")
add_library(ingot_embedded INTERFACE)
add_library(ingot::embedded ALIAS ingot_embedded)
target_sources(ingot_embedded INTERFACE FILE_SET HEADERS BASE_DIRS include ../runtime/include
  FILES include/ingot/embedded.hpp include/ingot/export/calls.hpp include/ingot/export/description.hpp ${shared})
target_link_libraries(ingot_embedded INTERFACE ingot::table)

if(INGOT_HOST_PREFIX)
  return()
endif()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# A program of its own, so that ingot-gen knows nothing of the runtime.
add_executable(ingot_export constants.cpp headers.cpp main.cpp plan.cpp read_weights.cpp sources.cpp)
add_executable(ingot::export ALIAS ingot_export)
set_target_properties(ingot_export PROPERTIES OUTPUT_NAME ingot-export INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(ingot_export PRIVATE .. ../runtime)
target_link_libraries(ingot_export PRIVATE ingot_driver ingot::embedded ingot::runtime)
# Only the constants are work; optimising the rest would only slow the build.
set_source_files_properties(headers.cpp main.cpp sources.cpp PROPERTIES COMPILE_OPTIONS -O0)
