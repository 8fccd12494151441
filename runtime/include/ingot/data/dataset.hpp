#pragma once

#include <ingot/data/samples.hpp>
#include <ingot/data/schema.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace ingot {

/// Rows in memory, in the user's units. `targets` and `black_box` are empty or have a row for each input.
struct dataset {
  samples inputs{};
  samples targets{};    // a class is its index
  samples black_box{};  // another model's predictions
  ingot::schema schema{};
  /// Rows that hold NaN for a missing value, in rising order. Only a `csv_reader` keeps such rows.
  std::vector<std::size_t> incomplete_rows{};
  /// What the user should be told, such as how many rows were left out and why.
  std::vector<std::string> notes{};

  std::size_t rows() const { return inputs.rows(); }
};

/// Copies `rows` rows of the caller's values; the widths follow from the sizes. `targets` may be empty.
dataset make_dataset(std::size_t rows, std::span<const float> inputs, std::span<const float> targets = {});
dataset make_dataset(std::size_t rows, std::span<const double> inputs, std::span<const double> targets = {});

/// The listed rows, in that order.
dataset select_rows(const dataset& from, std::span<const std::size_t> rows);

/// Readies the target for a classifier of `class_count` classes, or throws. In a table the distinct values,
/// numbers included, become the labels, and must be that many. Without a schema each must be an index.
void make_classes(dataset& data, std::size_t class_count);

}  // namespace ingot
