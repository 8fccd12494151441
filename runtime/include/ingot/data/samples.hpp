#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ingot {

/// Rows of equal shape, dense and row-major.
///
/// A float cannot tell 1700000000.25 from 1700000000.5, so a column that lies far from zero for its spread
/// is held relative to an origin: the user's value is `origin(column) + values[row * width() + column]`.
/// Rows made from floats, one-hot columns and class indices never have one.
struct samples {
  std::vector<std::size_t> shape{0};  // of one row; empty for a scalar
  std::vector<float> values{};
  std::vector<double> origins{};  // one for each column, or none if all are zero

  /// The floats in a row.
  std::size_t width() const;
  std::size_t rows() const;
  bool empty() const { return values.empty(); }

  double origin(std::size_t column) const { return origins.empty() ? 0 : origins[column]; }
  double at(std::size_t row, std::size_t column) const {
    return origin(column) + values[row * width() + column];
  }
  /// Copies, with the origins added.
  std::vector<double> row(std::size_t index) const;
  std::vector<double> column(std::size_t index) const;
  /// The same into `to`, for as many rows from `first` as fill it. They must exist.
  void copy_rows(std::size_t first, std::span<double> to) const;
};

/// Copies whole rows of the given shape.
samples make_samples(std::span<const float> values, std::vector<std::size_t> shape);
samples make_samples(std::span<const double> values, std::vector<std::size_t> shape);

/// The listed rows, in that order.
samples select_rows(const samples& from, std::span<const std::size_t> rows);

}  // namespace ingot
