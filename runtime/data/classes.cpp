#include "data/classes.hpp"

#include <ingot/data/dataset.hpp>
#include "data/messages.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ingot {
namespace {

/// The number with the fewest digits that narrows to `stored`: what the table said.
double as_written(float stored, double origin) {
  double number = origin + stored;
  for (int digits = 1; digits <= std::numeric_limits<double>::max_digits10; ++digits) {
    const std::string text = fmt::format("{:.{}g}", origin + stored, digits);
    fast_float::from_chars(text.data(), text.data() + text.size(), number);
    if (static_cast<float>(number - origin) == stored) break;
  }
  return number;
}

void label_distinct_values(samples& targets, column& target, std::size_t class_count) {
  std::vector<float> distinct = targets.values;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  column labelled{.name = target.name};
  for (const float value : distinct) {
    labelled.categories.push_back(io::label_of(as_written(value, targets.origin(0))));
  }
  io::check_class_count(labelled, class_count);
  for (float& value : targets.values) {
    value = static_cast<float>(std::ranges::lower_bound(distinct, value) - distinct.begin());
  }
  target = labelled;
}

void check_indices(const samples& targets, std::size_t class_count) {
  for (std::size_t row = 0; row < targets.values.size(); ++row) {
    const double index = targets.at(row, 0);
    if (index != std::floor(index) || index < 0 || index >= static_cast<double>(class_count)) {
      io::refuse("the target of row {} is {}, but the model's classes are numbered 0 to {}", row + 1, index,
                 class_count - 1);
    }
  }
}

}  // namespace

std::string io::label_of(double number) { return fmt::to_string(number == 0 ? 0 : number); }

void io::check_class_count(const column& target, std::size_t class_count) {
  if (target.categories.size() == class_count) return;
  refuse("the model has {} classes, but the target {} has {}: {}", class_count, quote(target.name),
         count_of(target.categories.size(), "label"), quoted_list(target.categories, 20));
}

void io::check_one_target(std::size_t target_count) {
  if (target_count != 1)
    refuse("a classifier's target is one column of classes, but there are {}", target_count);
}

void make_classes(dataset& data, std::size_t class_count) {
  samples& targets = data.targets;
  io::check_one_target(targets.width());
  if (data.schema.targets.empty()) {
    check_indices(targets, class_count);
    for (float& value : targets.values) value = static_cast<float>(targets.origin(0) + value);
  } else if (column& target = data.schema.targets.front(); target.categories.empty()) {
    if (std::ranges::any_of(targets.values, [](float value) { return std::isnan(value); })) {
      io::refuse("the target {} has missing values", io::quote(target.name));
    }
    label_distinct_values(targets, target, class_count);
  } else {
    io::check_class_count(target, class_count);
  }
  targets.origins.clear();
}

}  // namespace ingot
