find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

ingot_add_test(data_tests
  SOURCES array_test.cpp csv_forms_test.cpp csv_test.cpp dataset_test.cpp output_file_test.cpp safetensors_test.cpp
          time_series_test.cpp
  LIBRARIES ingot::data nlohmann_json::nlohmann_json ZLIB::ZLIB)
