#pragma once

#include <cstddef>
#include <ingot/uncertainty/distribution.hpp>
#include <ingot/uncertainty/ensemble.hpp>
#include <optional>
#include <vector>

namespace ingot {

/// How often something happened, against how likely the model said it was.
struct reliability_point {
  double predicted = 0, observed = 0;
  std::size_t rows = 0;
};

/// Means over the rows, in the targets' units. A figure that the model cannot give is absent.
struct scores {
  std::optional<double> rmse{}, mae{}, r2{};  ///< of the predicted mean; a constant target has no R²
  std::optional<double> accuracy{}, brier{};  ///< Brier's score of two classes counts only one

  std::optional<double> nll{};  ///< the full negative log-likelihood
  std::optional<double> crps{};
  /// How often the interval or set holds the target, and its width or number of classes.
  std::optional<double> coverage{}, width{};
  /// The mean distance of `reliability` from the diagonal.
  std::optional<double> calibration_error{};
  /// Of an ensemble: the roots of the mean noise variance and the mean model variance.
  std::optional<double> noise_sigma{}, model_sigma{};

  /// For classes, accuracy against confidence in 15 bins; for numbers, the share of the targets below the
  /// predicted quantile at 19 levels.
  std::vector<reliability_point> reliability{};
};

/// The scores of a classifier, or the means of those of the targets.
struct evaluation : scores {
  std::size_t rows = 0, out_of_range = 0;
  /// Whether the intervals are conformal. With no calibration they lie between the head's own quantiles.
  bool calibrated = false;

  std::vector<scores> targets{};  ///< none for a classifier
  /// A row for each actual class, a column for each predicted one.
  std::vector<std::vector<std::size_t>> confusion{};
};

struct evaluate_options {
  double level = 0.9;       ///< of the intervals or sets
  std::size_t threads = 0;  ///< the most to use; 0 allows one for each core
};

/// Compares the predictions of a network or an ensemble with the targets of `data`.
evaluation evaluate(const any_ensemble& model, const dataset& data, const evaluate_options& options = {});

/// The continuous ranked probability score: the integral of (F(x) - [x ≥ y])². Not for `concentration`.
double crps(const distribution& predicted, double y);

}  // namespace ingot
