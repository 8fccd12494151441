#include <ingot/data/schema.hpp>

#include "data/messages.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace ingot {
namespace {

using nlohmann::json;

json describe(const std::vector<column>& columns) {
  json entries = json::array();
  for (const column& one : columns) {
    entries.push_back({{"name", one.name}});
    if (!one.categories.empty()) entries.back()["categories"] = one.categories;
  }
  return entries;
}

std::vector<column> columns_in(const json& entries) {
  std::vector<column> columns;
  for (const json& entry : entries) {
    columns.push_back({.name = entry.at("name").get<std::string>(),
                       .categories = entry.value("categories", std::vector<std::string>())});
  }
  return columns;
}

}  // namespace

std::span<const std::string> schema::class_labels() const {
  if (targets.size() != 1) return {};
  return targets.front().categories;
}

std::string to_json(const schema& columns) {
  const json roles = {{"features", describe(columns.features)},
                      {"targets", describe(columns.targets)},
                      {"black_box", describe(columns.black_box)}};
  return roles.dump(-1, ' ', false, json::error_handler_t::replace);
}

schema schema_from_json(std::string_view text) {
  try {
    const json roles = json::parse(text);
    return {.features = columns_in(roles.at("features")),
            .targets = columns_in(roles.at("targets")),
            .black_box = columns_in(roles.at("black_box"))};
  } catch (const json::exception& fault) {
    io::refuse("the stored description of the columns is damaged: {:.200}", fault.what());
  }
}

void check_input_width(const schema& columns, std::size_t input_width) {
  std::size_t total = 0;
  for (const column& feature : columns.features) total += feature.width();
  if (total == input_width) return;

  constexpr std::size_t most_lines = 200;
  const std::span features = columns.features;
  std::string lines;
  for (const column& feature : features.first(std::min(features.size(), most_lines))) {
    lines += fmt::format("\n  {}: {}", io::quote(feature.name), feature.width());
    if (!feature.categories.empty()) lines += fmt::format(" ({})", io::quoted_list(feature.categories, 5));
  }
  if (features.size() > most_lines) lines += fmt::format("\n  and {} more", features.size() - most_lines);
  io::refuse(
      "the model takes {}, but the features give {}; choose other features or change the model's input:{}",
      io::count_of(input_width, "input"), total, lines);
}

}  // namespace ingot
