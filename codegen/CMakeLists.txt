find_package(fmt REQUIRED)

add_subdirectory(kernels)

add_library(ingot_ir STATIC
  ir/affine.cpp ir/function.cpp ir/interpret.cpp ir/linearity.cpp ir/patterns.cpp ir/print.cpp ir/scalar.cpp ir/scalar_ops.cpp
  ir/tensor.cpp)
target_include_directories(ingot_ir PUBLIC . kernels/include)
target_link_libraries(ingot_ir PUBLIC ingot::table fmt::fmt)

add_library(ingot_passes STATIC
  passes/class_map.cpp passes/deeplift.cpp passes/one_sample.cpp passes/path_gradient.cpp
  passes/cook_toom.cpp passes/derivatives.cpp passes/differentiate.cpp passes/entries.cpp passes/gather.cpp
  passes/pad.cpp passes/pipeline.cpp passes/pool_first.cpp passes/reshapes.cpp passes/simplify.cpp passes/winograd.cpp
  schedule/bind.cpp schedule/caches.cpp schedule/changes.cpp schedule/cost_model.cpp schedule/density.cpp
  schedule/flat_vector.cpp schedule/lanes.cpp schedule/layout.cpp
  schedule/memory.cpp schedule/nest.cpp schedule/pieces.cpp schedule/program.cpp schedule/tile_rows.cpp
  schedule/tiling.cpp)
target_link_libraries(ingot_passes PUBLIC ingot_ir)

add_library(ingot_emit STATIC
  emit/accesses.cpp emit/changes.cpp emit/coordinates.cpp emit/expression.cpp emit/files.cpp emit/kernel.cpp emit/nest.cpp
  emit/table.cpp emit/text.cpp)
target_link_libraries(ingot_emit PUBLIC ingot_passes)

# A cross build runs the host's generator.
if(INGOT_HOST_PREFIX)
  return()
endif()
add_subdirectory(frontend)

find_package(CLI11 REQUIRED)
add_library(ingot_driver STATIC driver.cpp)
target_link_libraries(ingot_driver PUBLIC ingot_emit ingot_frontend CLI11::CLI11)

add_executable(ingot_gen main.cpp)
add_executable(ingot::gen ALIAS ingot_gen)
set_target_properties(ingot_gen PROPERTIES OUTPUT_NAME ingot-gen INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(ingot_gen PRIVATE ingot_driver)
# Optimising a parser that runs once would only slow the build.
set_source_files_properties(driver.cpp main.cpp PROPERTIES COMPILE_OPTIONS -O0)
