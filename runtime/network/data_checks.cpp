#include "network/data_checks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "data/finite.hpp"
#include "data/messages.hpp"
#include "network/layout.hpp"
#include "network/roles.hpp"

namespace ingot::internal {
namespace {

std::vector<std::size_t> without_ones(std::span<const std::size_t> extents) {
  std::vector<std::size_t> kept(extents.begin(), extents.end());
  std::erase(kept, 1);
  return kept;
}

bool is_probability(float value) { return value >= 0 && value <= 1; }

std::vector<std::string> describe(const std::vector<column>& columns) {
  std::vector<std::string> texts;
  texts.reserve(columns.size());
  for (const auto& [name, categories] : columns)
    texts.push_back(categories.empty() ? name : fmt::format("{} ({})", name, io::list(categories, 10)));
  return texts;
}

}  // namespace

void check_same_columns(const schema& expected, const schema& given, std::string_view whose,
                        std::string_view what) {
  const auto compare = [&](const std::vector<column>& ours, const std::vector<column>& theirs) {
    if (!ours.empty() && !theirs.empty() && ours != theirs)
      io::refuse("{} has the columns {}, but {} has {}", whose, io::list(describe(ours)), what,
                 io::list(describe(theirs)));
  };
  compare(expected.features, given.features);
  if (!std::ranges::equal(expected.class_labels(), given.class_labels()))
    compare(expected.targets, given.targets);
}

void check_part(const samples& part, std::size_t rows, std::size_t width, std::string_view what) {
  if (part.width() != width)
    io::refuse("the model takes {} for each row's {}, but the data has {}", io::count_of(width, "value"),
               what, part.width());
  if (part.rows() != rows) io::refuse("the data has {} rows, but {} for its {}", rows, part.rows(), what);
  if (all_finite(part.values)) return;
  const auto place = static_cast<std::size_t>(
      std::ranges::find_if(part.values, [](float value) { return !std::isfinite(value); }) -
      part.values.begin());
  io::refuse("row {} has {} in column {} of its {}; every value must be finite", place / width + 1,
             part.values[place], place % width + 1, what);
}

void check_target_is_numbers(const dataset& data) {
  for (const column& target : data.schema.targets)
    if (!target.categories.empty())
      io::refuse("the target {} holds labels ({}), but the model predicts numbers", io::quote(target.name),
                 io::quoted_list(target.categories, 5));
}

void check_row_shape(std::span<const std::size_t> given, const ingot_shape& expected, std::string_view what) {
  const auto theirs = without_ones(given), ours = without_ones(extents_of(expected));
  const bool is_flat = theirs.size() <= 1 || ours.size() <= 1;
  const std::size_t size = std::accumulate(given.begin(), given.end(), std::size_t{1}, std::multiplies());
  if (is_flat ? size != expected.size : theirs != ours)
    io::refuse("each row of {} has the shape {}, but the model's is {}{}", what, shape_text(given),
               shape_text(extents_of(expected)), size == expected.size ? ", channels first" : "");
}

void check_target_values(const ingot_table& table, std::span<const float> targets) {
  if (has_loss(table, "binary_cross_entropy")) {
    if (const auto stray = std::ranges::find_if_not(targets, is_probability); stray != targets.end())
      io::refuse("binary_cross_entropy takes targets from 0 to 1, not {}", *stray);
  } else if (const auto classes = static_cast<float>(class_count(table)); classes != 0) {
    for (const float target : targets)
      if (!(target >= 0 && target < classes && target == std::floor(target)))
        io::refuse("a target is {}, but the model's classes are numbered 0 to {}", target, classes - 1);
  }
}

void check_inputs(const ingot_table& table, const dataset& data) {
  if (data.rows() == 0) io::refuse("the data has no rows");
  if (!data.schema.features.empty()) check_input_width(data.schema, table.input.size);
  check_row_shape(data.inputs.shape, table.input, "the inputs");
  check_part(data.inputs, data.rows(), table.input.size, "inputs");
}

void check_for_loss(const ingot_table& table, const dataset& data) {
  check_inputs(table, data);
  if (!data.targets.empty())
    check_part(data.targets, data.rows(), table.target_size, "target");
  else if (!can_reconstruct(table))
    io::refuse("the data has no targets, and {} is not an autoencoder", table.name);
  if (class_count(table) == 0) check_target_is_numbers(data);

  if (data.black_box.empty() != (table.black_box_size == 0))
    io::refuse("{} {} a black box's predictions, but the data has {}", table.name,
               data.black_box.empty() ? "needs" : "has no use for", data.black_box.empty() ? "none" : "them");
  if (!data.black_box.empty()) check_part(data.black_box, data.rows(), table.black_box_size, "black box");
}

std::optional<dataset> as_classes(const ingot_table& table, const dataset& data) {
  if (class_count(table) == 0) return {};
  const auto& values = data.targets.values;
  const bool holds_probabilities =
      has_loss(table, "binary_cross_entropy") && data.targets.origins.empty() &&
      std::ranges::all_of(values, is_probability) &&
      std::ranges::any_of(values, [](float value) { return value > 0 && value < 1; });
  if (holds_probabilities) return {};
  dataset classes{.targets = data.targets, .schema = data.schema};
  make_classes(classes, class_count(table));
  return classes;
}

}  // namespace ingot::internal
