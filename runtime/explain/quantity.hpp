// Which number of a prediction is explained, and how it follows from a row of outputs.
#pragma once

#include <ingot/table.h>

#include <ingot/explain/attribution.hpp>
#include <ingot/explain/options.hpp>
#include <span>

#include "network/roles.hpp"

namespace ingot::internal {

/// Whether the outputs are classes' probabilities. A sigmoid may also just bound a regression.
bool is_classifier(const ingot_table& table);

/// What the options ask for, before a row is known.
class wanted_quantity {
 public:
  wanted_quantity(const any_network& network, const explain_options& options);

  /// `results` are a row's logits or outputs, whichever `fixed` reads.
  quantity of_row(std::span<const float> results) const;

  /// Whether the calibration can make another class the predicted one than that of the largest logit.
  bool is_reordered() const {
    return is_largest && fixed.of == quantity::kind::logit && calibration_.weights != nullptr;
  }

  quantity fixed{};
  bool is_largest = false;  ///< the index is that of each row's predicted class

 private:
  calibration_view calibration_;
};

/// Whether `explained` is read from the tap "logits", which is all that the shortcut kernels give.
inline bool reads_logits(const ingot_table& table, quantity explained) {
  return explained.of == quantity::kind::logit || !has_logits(table);
}

double mean_of_mixture(const ingot_table& table, const float* results);

/// In the network's units.
inline double value_of(const ingot_table& table, quantity explained, const float* results) {
  return explained.of == quantity::kind::mixture_mean ? mean_of_mixture(table, results)
                                                      : results[explained.index];
}

/// Fills a row of cotangents with the derivatives of `value_of`. Only a mixture's mean reads `results`.
void slope_of(const ingot_table& table, quantity explained, const float* results, float* cotangent);

/// What takes `value_of` to the user's units, for a row whose own unit is `of_row`.
unit unit_of(const any_network& network, quantity explained, unit of_row);

}  // namespace ingot::internal
