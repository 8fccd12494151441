find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8proc REQUIRED)
find_package(xsimd REQUIRED)
find_package(ZLIB REQUIRED)

add_library(ingot_data STATIC
  array_header.cpp array_reader.cpp byte_stream.cpp classes.cpp dataset.cpp elements.cpp input_file.cpp
  messages.cpp narrowing.cpp npy_writer.cpp output_file.cpp safetensors.cpp samples.cpp schema.cpp text.cpp
  time_series.cpp
  csv/cell.cpp csv/column_reader.cpp csv/layout.cpp csv/number.cpp csv/read.cpp csv/record.cpp
  csv/row_collector.cpp csv/sample.cpp csv/selection.cpp csv/table.cpp csv/text_buffer.cpp csv/write.cpp)
add_library(ingot::data ALIAS ingot_data)
file(GLOB headers ../include/ingot/data/*.hpp)
target_sources(ingot_data PUBLIC FILE_SET HEADERS BASE_DIRS ../include FILES ../include/ingot/error.hpp ${headers})
target_include_directories(ingot_data PRIVATE ..)
target_compile_options(ingot_data PRIVATE -fno-fast-math)  # NaN has a meaning here
target_compile_features(ingot_data PUBLIC cxx_std_20)
target_link_libraries(ingot_data PRIVATE
  fmt::fmt utf8proc::utf8proc ZLIB::ZLIB
  "$<BUILD_INTERFACE:FastFloat::fast_float;nlohmann_json::nlohmann_json;xsimd>")
