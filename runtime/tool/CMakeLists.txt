find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(indicators REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(ingot_tool STATIC
  bench.cpp calibrate.cpp evaluate.cpp predict.cpp summary.cpp train.cpp verify.cpp
  command_line.cpp data_options.cpp outputs.cpp progress_display.cpp result_writer.cpp run_tool.cpp
  uncertainty_columns.cpp weights_options.cpp
  explain.cpp explanation_writer.cpp)
add_library(ingot::tool ALIAS ingot_tool)
target_sources(ingot_tool PUBLIC FILE_SET HEADERS BASE_DIRS ../include FILES ../include/ingot/tool.hpp)
target_include_directories(ingot_tool PRIVATE ..)
target_compile_options(ingot_tool PRIVATE -fno-fast-math)
# Optimising a parser that runs once would only slow the build.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(ingot_tool
  PUBLIC ingot::table
  PRIVATE ingot::runtime ingot::image ingot::plot fmt::fmt
          "$<BUILD_INTERFACE:CLI11::CLI11;indicators::indicators;nlohmann_json::nlohmann_json>")
if(TARGET ingot::mpi)
  target_compile_definitions(ingot_tool PRIVATE INGOT_HAS_MPI)
  target_link_libraries(ingot_tool PRIVATE ingot::mpi)
endif()
