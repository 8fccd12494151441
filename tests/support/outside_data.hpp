#pragma once

#include <catch2/catch_test_macros.hpp>

#include <cstdlib>
#include <filesystem>

namespace ingot::test {

/// A path inside the folder that INGOT_DATA names. Skips the running test if there is no such folder.
inline std::filesystem::path outside_data(const std::filesystem::path& name) {
  const char* folder = std::getenv("INGOT_DATA");
  if (folder == nullptr || *folder == '\0') SKIP("INGOT_DATA is not set");
  return folder / name;
}

}  // namespace ingot::test
