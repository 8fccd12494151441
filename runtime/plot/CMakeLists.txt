find_package(fmt REQUIRED)

add_library(ingot_plot STATIC canvas.cpp colours.cpp figure.cpp gnuplot.cpp marks.cpp network.cpp scale.cpp series.cpp)
add_library(ingot::plot ALIAS ingot_plot)
target_sources(ingot_plot PUBLIC FILE_SET HEADERS BASE_DIRS ../include
  FILES ../include/ingot/plot/figure.hpp ../include/ingot/plot/network.hpp)
target_include_directories(ingot_plot PRIVATE ..)
target_compile_options(ingot_plot PRIVATE -fno-fast-math)  # NaN has a meaning here
target_link_libraries(ingot_plot PUBLIC ingot::image PRIVATE fmt::fmt)
