add_executable(first_answer main.cpp)
target_link_libraries(first_answer PRIVATE resnets)
