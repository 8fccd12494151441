add_library(explained_models STATIC)
ingot_add_kernels(explained_models models.hpp KERNELS explain)
set_target_properties(explained_models PROPERTIES LINKER_LANGUAGE CXX)

add_executable(explained_tool tool.cpp)
target_include_directories(explained_tool PRIVATE ..)
target_link_libraries(explained_tool PRIVATE explained_models ingot::tool)

ingot_add_test(explain_tests
  SOURCES axioms_test.cpp captum_test.cpp refusals_test.cpp tool_test.cpp units_test.cpp ../support/allocations.cpp
  LIBRARIES explained_models ingot::plot)
add_dependencies(explain_tests any_tool explained_tool)
target_compile_definitions(explain_tests PRIVATE
  "ANY_TOOL=\"$<TARGET_FILE:any_tool>\"" "EXPLAINED_TOOL=\"$<TARGET_FILE:explained_tool>\""
  "PENGUINS=\"${PROJECT_SOURCE_DIR}/examples/penguins/penguins.csv\"")

ingot_add_test(explain_resnet_tests SOURCES resnet_test.cpp LIBRARIES resnets)

foreach(program explain_tests explain_resnet_tests)
  target_compile_definitions(${program} PRIVATE "FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/fixtures\"")
  target_compile_options(${program} PRIVATE -O0)
endforeach()
