// Pictures of a model's uncertainty.
#pragma once

#include <cstddef>
#include <ingot/plot/figure.hpp>
#include <ingot/uncertainty/ensemble.hpp>
#include <ingot/uncertainty/evaluate.hpp>
#include <optional>
#include <string>

namespace ingot::plot {

struct band_options {
  std::size_t target = 0;
  /// Draws the conformal interval at this level in place of the bands of 1, 2 and 3 σ.
  std::optional<double> level{};
  std::string title{};
};

/// The rows of `data` with the predicted mean and its bands. They lie along the input if there is only one,
/// and otherwise along the mean. Where the head gives a shape, the bands hold what those of a Gaussian would.
panel bands(const any_ensemble& model, const dataset& data, const band_options& options = {});

/// A reliability diagram with only its diagonal. Add a `reliability_curve` for each model.
panel reliability_diagram(bool of_classes);
line reliability_curve(const scores& measured, const std::string& label);

}  // namespace ingot::plot
