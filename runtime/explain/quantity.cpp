#include "explain/quantity.hpp"

#include <algorithm>
#include <cmath>
#include <ingot/uncertainty/row_outputs.hpp>

#include "network/roles.hpp"
#include "network/scaler.hpp"

namespace ingot::internal {
namespace {

using enum quantity::kind;

/// One component of a mixture, for the first target.
class component {
 public:
  component(const ingot_head& head, const float* outputs, std::size_t number)
      : outputs_(outputs),
        is_laplace_(head.kind == INGOT_HEAD_LAPLACE_MIXTURE),
        weight_(number),
        location_(head.components + number * head.targets),
        scale_(location_ + head.components * head.targets),
        asymmetry_(scale_ + head.components * head.targets) {}

  double weighted_mean() const { return outputs_[weight_] * mean(); }

  void write_slopes(float* cotangent) const {
    const double weight = outputs_[weight_];
    cotangent[weight_] = static_cast<float>(mean());
    cotangent[location_] = static_cast<float>(weight);
    if (!is_laplace_) return;
    const double above = outputs_[asymmetry_], below = 1 - above;
    cotangent[scale_] = static_cast<float>(weight * skew());
    cotangent[asymmetry_] =
        static_cast<float>(-weight * outputs_[scale_] * (1 / (above * above) + 1 / (below * below)));
  }

 private:
  /// An asymmetric Laplace's mean is location + scale · (1 / τ − 1 / (1 − τ)).
  double mean() const { return outputs_[location_] + (is_laplace_ ? outputs_[scale_] * skew() : 0); }
  double skew() const { return 1.0 / outputs_[asymmetry_] - 1 / (1.0 - outputs_[asymmetry_]); }

  const float* outputs_;
  bool is_laplace_;
  std::size_t weight_, location_, scale_, asymmetry_;  // places among the outputs
};

/// Quantiles have no mean: the one nearest the median stands in.
quantity centre_of(const ingot_head& head) {
  if (is_mixture(head)) return {mixture_mean, head.components};
  if (head.kind != INGOT_HEAD_QUANTILES) return {};
  const std::span levels(head.levels, head.components);
  const auto median =
      std::ranges::min_element(levels, {}, [](double level) { return std::abs(level - 0.5); });
  return {output, static_cast<std::size_t>(median - levels.begin())};
}

}  // namespace

bool is_classifier(const ingot_table& table) {
  return table.head.kind == INGOT_HEAD_SOFTMAX ||
         (table.head.kind == INGOT_HEAD_SIGMOID &&
          (table.loss == nullptr || has_loss(table, "binary_cross_entropy")));
}

wanted_quantity::wanted_quantity(const any_network& network, const explain_options& options)
    : fixed(options.index ? quantity{output, *options.index} : centre_of(network.table().head)),
      is_largest(!options.index && is_classifier(network.table())),
      calibration_(network.metadata().calibration.view()) {
  using enum attribution_method;
  const ingot_table& table = network.table();
  const bool stops_at_logits =
      options.method == cam || options.method == grad_cam || options.method == deeplift;
  if (has_logits(table) && !options.probability && (is_classifier(table) || stops_at_logits))
    fixed.of = logit;
}

quantity wanted_quantity::of_row(std::span<const float> results) const {
  if (!is_largest) return fixed;
  std::vector<float> probabilities(is_reordered() ? results.size() : 0);
  if (is_reordered()) {
    calibrate_logits(calibration_, results.data(), probabilities.data(), results.size());
    results = probabilities;
  }
  return {fixed.of, static_cast<std::size_t>(std::ranges::max_element(results) - results.begin())};
}

double mean_of_mixture(const ingot_table& table, const float* results) {
  double mean = 0;
  for (std::size_t number = 0; number < table.head.components; ++number)
    mean += component(table.head, results, number).weighted_mean();
  return mean;
}

void slope_of(const ingot_table& table, quantity explained, const float* results, float* cotangent) {
  std::fill_n(cotangent, table.output.size, 0.0F);
  if (explained.of != mixture_mean) {
    cotangent[explained.index] = 1;
    return;
  }
  for (std::size_t number = 0; number < table.head.components; ++number)
    component(table.head, results, number).write_slopes(cotangent);
}

unit unit_of(const any_network& network, quantity explained, unit of_row) {
  if (explained.of == logit) return {};
  const scaling_view& units = network.scaling();
  return units.outputs_by_row ? of_row : unit_at(units.outputs, explained.index, network.table().output.size);
}

}  // namespace ingot::internal
