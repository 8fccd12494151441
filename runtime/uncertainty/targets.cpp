#include "uncertainty/targets.hpp"

#include <algorithm>
#include <cmath>

#include "data/messages.hpp"
#include "data/text.hpp"
#include "network/data_checks.hpp"
#include "network/roles.hpp"

namespace ingot::internal {
namespace {

using labels = std::span<const std::string>;

/// Empty unless every label is a number.
std::vector<double> as_numbers(labels names) {
  std::vector<double> numbers;
  for (const std::string& name : names) {
    const auto number = io::as_number<double>(name);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

[[noreturn]] void refuse_label(std::string_view label, labels known) {
  io::refuse("{} is none of the classes: {}", io::quote(label), io::quoted_list(known));
}

/// A table's targets, whose labels may be fewer than the model's or still be numbers.
std::vector<std::size_t> match_labels(const dataset& data, labels known, const std::vector<double>& numbers) {
  const labels given = data.schema.class_labels();
  std::vector<std::size_t> classes;
  for (const float value : data.targets.values) {
    const auto is_value = [&](double number) {
      return static_cast<float>(number - data.targets.origin(0)) == value;
    };
    const auto index = static_cast<std::size_t>(
        given.empty() ? std::ranges::find_if(numbers, is_value) - numbers.begin()
                      : std::ranges::find(known, given[static_cast<std::size_t>(value)]) - known.begin());
    if (index == known.size())
      refuse_label(given.empty() ? fmt::to_string(value) : given[static_cast<std::size_t>(value)], known);
    classes.push_back(index);
  }
  return classes;
}

std::vector<std::size_t> match_classes(const dataset& data, labels known, std::size_t count) {
  const bool has_labels = !data.schema.class_labels().empty();
  const std::vector<double> numbers = as_numbers(known);
  if (!known.empty() && !data.schema.targets.empty() && (has_labels || !numbers.empty()))
    return match_labels(data, known, numbers);

  dataset indexed{.targets = data.targets, .schema = data.schema};
  const auto is_index = [&](float value) { return value >= 0 && value < static_cast<float>(count); };
  if (!has_labels && data.targets.origins.empty() && std::ranges::all_of(data.targets.values, is_index))
    indexed.schema = {};
  make_classes(indexed, count);
  return {indexed.targets.values.begin(), indexed.targets.values.end()};
}

/// A sigmoid or a softmax may have been trained on probabilities.
bool has_class_targets(const any_ensemble& model, const dataset& data) {
  const schema& columns = model.metadata().columns;
  if (predicted_classes(model.table()) == 0 || data.targets.width() != 1) return false;
  if (!columns.targets.empty()) return !columns.class_labels().empty();
  return model.table().head.kind != INGOT_HEAD_SIGMOID ||
         std::ranges::none_of(data.targets.values, [](float value) { return value > 0 && value < 1; });
}

/// Columns such as p_dog, p_cat would be read as the classes in their sorted order.
void check_class_order(const std::vector<column>& boxed, labels classes) {
  if (boxed.size() != classes.size()) return;
  const auto names = [](const column& each, const std::string& label) { return each.name.ends_with(label); };
  const auto is_named = [&](const std::string& label) {
    return std::ranges::any_of(boxed, [&](const column& each) { return names(each, label); });
  };
  if (std::ranges::all_of(classes, is_named) && !std::ranges::equal(boxed, classes, names))
    io::refuse("give the black box's columns in the order of the classes: {}", io::quoted_list(classes));
}

}  // namespace

void check_boxed_probabilities(const ingot_table& table, const samples& boxed, const schema& columns) {
  if (!has_loss(table, "dirichlet_loss")) return;
  check_class_order(columns.black_box, columns.class_labels());
  std::vector<double> row(table.black_box_size);
  // As far as rounding each to two decimals can take their sum.
  const double tolerance = 0.0051 * static_cast<double>(row.size());
  for (std::size_t index = 0; index < boxed.rows(); ++index) {
    boxed.copy_rows(index, row);
    double sum = 0;
    for (const double probability : row) {
      if (probability < 0 || probability > 1)
        io::refuse("the black box must give probabilities from 0 to 1, but a row has {:g}", probability);
      sum += probability;
    }
    if (std::abs(sum - 1) > tolerance)
      io::refuse("the black box must give probabilities that sum to 1, but a row's sum to {:g}", sum);
  }
}

known_targets::known_targets(const any_ensemble& model, const dataset& data)
    : values_(data.targets.empty() ? data.inputs : data.targets) {
  const ingot_table& table = model.table();
  const schema& columns = model.metadata().columns;
  check_inputs(table, data);
  check_same_columns({.features = columns.features}, {.features = data.schema.features}, "the network",
                     "the data");
  if (data.targets.empty() && table.output.size != table.input.size)
    io::refuse("the data has no targets, and {} is not an autoencoder", table.name);
  if (table.black_box_size != 0) check_part(data.black_box, data.rows(), table.black_box_size, "black box");

  const bool are_classes = has_class_targets(model, data);
  if (!are_classes) check_target_is_numbers(data);
  check_part(values_, data.rows(), are_classes ? 1 : table.head.targets, "target");
  if (are_classes) classes_ = match_classes(data, columns.class_labels(), predicted_classes(table));
}

}  // namespace ingot::internal
