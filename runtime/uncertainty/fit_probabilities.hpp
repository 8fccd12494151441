#pragma once

#include <cstddef>
#include <ingot/uncertainty/calibrate.hpp>
#include <span>
#include <vector>

namespace ingot::internal {

struct labelled_row {
  std::vector<double> log_probabilities;
  std::size_t label;
};

/// The temperature, or the weights and biases, under which the labels are likeliest. A Gaussian prior holds
/// them near no change, so that a few rows which are all right do not make a classifier certain.
calibration fit_probabilities(calibration_method method, std::span<const labelled_row> rows);

}  // namespace ingot::internal
