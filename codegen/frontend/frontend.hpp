// Reads the models that a header declares.
#pragma once

#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "ir/model.hpp"

namespace ingot::frontend {

struct header {
  std::vector<ir::model> models{};          ///< its own constexpr model variables, in order
  std::vector<std::string> dependencies{};  ///< the absolute path of every file read, itself included
};

/// Parses `path` as C++20, unless the arguments name another standard. Gives nothing if Clang wrote an
/// error to `diagnostics`. Warnings are left to the compiler of the user's program.
std::optional<header> read_header(const std::filesystem::path& path,
                                  const std::vector<std::string>& compiler_arguments,
                                  std::ostream& diagnostics = std::cerr);

}  // namespace ingot::frontend
