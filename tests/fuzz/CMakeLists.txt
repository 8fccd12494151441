option(INGOT_FUZZ "Build a libFuzzer program for each parser (Clang only)" OFF)

# Compiled in every build, so that it stays in step with the readers.
add_library(fuzz_targets OBJECT targets.cpp)
target_include_directories(fuzz_targets PRIVATE .. "${PROJECT_SOURCE_DIR}/runtime")
target_link_libraries(fuzz_targets PUBLIC ingot::image)
if(NOT INGOT_FUZZ)
  return()
endif()

foreach(library IN ITEMS ingot_data ingot_image)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(${library} INTERFACE -fsanitize=fuzzer-no-link)
endforeach()

add_custom_target(fuzzers)
foreach(parser IN ITEMS array csv date exif safetensors schema)
  add_executable(fuzz_${parser})
  target_link_libraries(fuzz_${parser} PRIVATE fuzz_targets)
  target_link_options(fuzz_${parser} PRIVATE
    -fsanitize=fuzzer LINKER:--defsym=LLVMFuzzerTestOneInput=fuzz_${parser})
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
