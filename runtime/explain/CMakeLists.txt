target_sources(ingot_runtime PRIVATE
  class_map.cpp deletion.cpp edited_rows.cpp explainer.cpp features.cpp gradients.cpp linearizer.cpp occlusion.cpp
  permutation.cpp probe.cpp quadrature.cpp quantity.cpp request.cpp shapley.cpp smooth_grad.cpp windows.cpp)
file(GLOB headers ../include/ingot/explain/*.hpp)
target_sources(ingot_runtime PUBLIC FILE_SET HEADERS FILES ${headers})

add_library(ingot_explain_plot STATIC pictures.cpp)
add_library(ingot::explain_plot ALIAS ingot_explain_plot)
target_sources(ingot_explain_plot PUBLIC FILE_SET HEADERS BASE_DIRS ../include FILES ../include/ingot/plot/attribution.hpp)
target_include_directories(ingot_explain_plot PRIVATE ..)
target_compile_options(ingot_explain_plot PRIVATE -fno-fast-math)
target_link_libraries(ingot_explain_plot PUBLIC ingot::runtime ingot::plot PRIVATE fmt::fmt)
