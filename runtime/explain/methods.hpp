// The attribution methods. Each works in the network's units, and `explainer` carries results to the user's.
#pragma once

#include <algorithm>
#include <ingot/data/dataset.hpp>
#include <ingot/explain/attribution.hpp>
#include <span>

#include "explain/probe.hpp"
#include "explain/request.hpp"
#include "network/kernel_calls.hpp"

namespace ingot::internal {

/// One row to explain.
struct question {
  probe& kernels;
  const request& asked;
  std::span<const float> input;
  quantity explained;
  double value = 0;           ///< at `input`
  double baseline_value = 0;  ///< for complete methods
  std::size_t copy = 0;       ///< which noisy copy `input` is, so that each has its own random numbers
};

/// Rows whose inputs lie end to end, so that one call of a kernel serves them all. There is at least one.
using questions = std::span<const question>;
using batch_method = std::vector<attribution> (*)(questions rows);

/// How many rows to explain together: enough to fill a kernel's tiles, few enough for their shares to stay in
/// cache.
inline std::size_t rows_at_once(const ingot_table& table) {
  constexpr std::size_t most = 240;
  return std::min(chunk_rows_for(table), most);
}

/// Each of these fills in `values`, and whichever of `standard_errors`, `gap` and `steps` it has. Where the
/// request `takes_one_pass`, the method fills in `value` and its questions have none.
attribution integrated_gradients(const question& row);
attribution gradient_shap(const question& row);
attribution shapley(const question& row);
std::vector<attribution> occlusion(questions rows);
std::vector<attribution> saliency(questions rows);
std::vector<attribution> gradient_x_input(questions rows);
std::vector<attribution> deeplift(questions rows);
std::vector<attribution> smooth_grad(questions rows, batch_method method);

/// CAM or Grad-CAM, with all its members. The one pass also makes the prediction.
std::vector<attribution> class_activation_maps(probe& kernels, const request& asked,
                                               std::span<const float> inputs);

/// `inputs` are `data`'s, scaled, and `row_units` each row's own unit. The result is in the user's units.
attribution permutation_importance(probe& kernels, const request& asked, const dataset& data,
                                   std::span<const float> inputs, std::span<const unit> row_units);

/// Its values are in the unit `to_user`.
deletion_curve deletion(probe& kernels, std::span<const float> input, unit to_user, const attribution& shares,
                        const deletion_options& options);

/// `attribution::gap` of these shares.
double completeness_gap(const question& row, std::span<const double> shares);

}  // namespace ingot::internal
