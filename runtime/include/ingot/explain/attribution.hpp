#pragma once

#include <cstddef>
#include <ingot/any_network.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ingot {

/// The one number that is explained.
struct quantity {
  enum class kind {
    output,
    logit,        ///< the value before a final softmax or sigmoid
    mixture_mean  ///< of the first target; `index` is that of its first location
  };

  kind of = kind::output;
  std::size_t index = 0;
};

/// The completeness gap that Integrated Gradients aims to be under.
inline constexpr double accepted_gap = 0.01;

/// Each input's share of one prediction, in the units of what is explained. A row that is not finite gets
/// NaN.
struct attribution {
  quantity explained{};
  double value = 0;
  std::optional<double> baseline_value{};  ///< for methods whose shares add up to the difference

  std::vector<std::size_t> shape{};  ///< the input's, less the channels for a class activation map
  /// Inputs that were changed together, as a one-hot column's are, divide their share and its error equally.
  std::vector<double> values{};
  std::vector<double> standard_errors{};  ///< of `shapley` and `permutation`

  /// How far the shares' sum is from `value - baseline_value`, as a fraction of that. With smoothing, the
  /// worst of the copies.
  std::optional<double> gap{};
  std::size_t steps = 0;  ///< that `ig` took
};

/// The network's columns, or else a name for each input. Empty if the input has several axes.
std::vector<std::string> feature_names(const any_network& network);

/// An attribution's values or standard errors, summed over the inputs of each of `feature_names`.
std::vector<double> by_feature(const any_network& network, std::span<const double> values);

/// The explained value as ever more of the input gives way to the baseline. The further `values` lies under
/// `at_random`, the more faithful the attribution.
struct deletion_curve {
  std::vector<double> fractions{};  ///< of the columns or positions deleted, from 0 to 1
  std::vector<double> values{};     ///< deleting the largest shares first
  std::vector<double> at_random{};  ///< the mean over shuffles of the columns, or moves of the map
  double area = 0, area_at_random = 0;
};

struct deletion_options {
  std::vector<double> baseline{};  ///< as in `explain_options`
  std::size_t steps = 20;
  std::uint64_t seed = 0;
};

}  // namespace ingot
