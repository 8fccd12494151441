add_executable(csv_bench main.cpp)
target_link_libraries(csv_bench PRIVATE ingot::data)
