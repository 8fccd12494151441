// What is stored with the weights to make their uncertainty hold.
#pragma once

#include <cstddef>
#include <ingot/uncertainty/calibrate_row.hpp>
#include <vector>

namespace ingot {

/// What rows that training never saw say of a network's errors. Any change to the parameters discards it.
struct calibration {
  std::size_t rows = 0;  ///< that it was measured on; 0 if there is no calibration

  /// For each target in turn, or once for a classifier, `score_count` conformity scores in rising order:
  /// those of all the rows, or evenly spaced ones of many.
  std::vector<double> scores{};
  std::size_t score_count = 0;
  /// For a head that gives only values, each target's root mean square error.
  std::vector<double> noise{};

  /// A classifier's probabilities are softmax(logits / temperature) or, if it has a square matrix of
  /// `weights`, softmax(weights · log softmax(logits) + biases).
  double temperature = 1;
  std::vector<double> weights{}, biases{};

  calibration_view view() const noexcept {
    const auto or_null = [](const std::vector<double>& list) { return list.empty() ? nullptr : list.data(); };
    return {scores.data(), score_count, or_null(noise), temperature, or_null(weights), biases.data()};
  }
  bool operator==(const calibration&) const = default;
};

/// The extremes of each input, or each channel of a sample with several axes, in the data last fitted.
struct input_ranges {
  std::vector<double> lows{}, highs{};

  range_view view() const noexcept { return {lows.data(), highs.data(), lows.size()}; }
  bool operator==(const input_ranges&) const = default;
};

}  // namespace ingot
