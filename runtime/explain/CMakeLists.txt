target_sources(ingot_runtime PRIVATE
  class_map.cpp deletion.cpp edited_rows.cpp explainer.cpp features.cpp gradients.cpp linearizer.cpp occlusion.cpp
  permutation.cpp probe.cpp quadrature.cpp quantity.cpp request.cpp shapley.cpp smooth_grad.cpp windows.cpp)
file(GLOB headers ../include/ingot/explain/*.hpp)
target_sources(ingot_runtime PUBLIC FILE_SET HEADERS FILES ${headers})

target_sources(ingot_plot PRIVATE pictures.cpp PUBLIC FILE_SET HEADERS FILES ../include/ingot/plot/attribution.hpp)
target_link_libraries(ingot_plot PUBLIC ingot::runtime)
