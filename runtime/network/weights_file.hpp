#pragma once

#include <ingot/table.h>

#include <filesystem>
#include <ingot/any_network.hpp>
#include <string_view>
#include <vector>

namespace ingot::internal {

/// What the model's declaration alone says.
metadata declared_metadata(const ingot_table& table);

struct loaded_weights {
  parameter_values parameters;
  ingot::metadata metadata;
};

/// Throws, naming every tensor that is missing, unused, misshapen or not finite.
loaded_weights read_weights(const std::filesystem::path& path, const ingot_table& table);

/// The same, but the layer `head` keeps its values in `current`, and nothing about the old targets is kept.
loaded_weights read_all_but_head(const std::filesystem::path& path, const ingot_table& table,
                                 std::string_view head, const parameter_values& current);

struct loaded_members {
  std::vector<parameter_values> parameters;
  ingot::metadata metadata;
};

/// Like `read_weights`, for a file of one network or of an ensemble.
loaded_members read_members(const std::filesystem::path& path, const ingot_table& table);

/// Several `members` get the keys of an `nn.ModuleList`.
void write_weights(const std::filesystem::path& path, const ingot_table& table,
                   const std::vector<const parameter_values*>& members, const metadata& described);

}  // namespace ingot::internal
