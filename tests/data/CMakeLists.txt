find_package(ZLIB REQUIRED)

ingot_add_test(data_tests
  SOURCES array_test.cpp dataset_test.cpp output_file_test.cpp safetensors_test.cpp
  LIBRARIES ingot::data ZLIB::ZLIB)
