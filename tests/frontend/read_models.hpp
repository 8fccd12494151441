#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "ir/model.hpp"

namespace ingot::test {

inline const std::filesystem::path tests_folder = INGOT_SOURCE "/tests";

struct reading {
  std::map<std::string, ir::model> models{};  ///< by name
  std::vector<std::string> dependencies{};
};

/// Throws std::runtime_error with Clang's diagnostics if the header is refused.
reading read_models(const std::filesystem::path& header, std::vector<std::string> arguments = {});

/// Those diagnostics, or nothing if it is accepted.
std::string refusal_of(const std::filesystem::path& header, const std::vector<std::string>& arguments);

}  // namespace ingot::test
