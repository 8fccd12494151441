#pragma once

#include <array>
#include <cstddef>
#include <ingot/any_network.hpp>
#include <ingot/explain/options.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "explain/quantity.hpp"
#include "explain/windows.hpp"

namespace ingot::internal {

/// In the order of `attribution_method`.
inline constexpr std::array<std::string_view, 10> method_names{
    "ig",       "occlusion", "cam",        "grad-cam", "saliency", "gradient-x-input", "gradient-shap",
    "deeplift", "shapley",   "permutation"};

/// Whether the method reads what `for_gradients` prepares. These are the methods that can be smoothed.
bool uses_gradients(attribution_method method);

/// Whether the method's shares add up to the value less the baseline's.
bool is_complete(attribution_method method);

/// A user's baseline in the network's units. Throws unless it is finite, and one row or up to `most_rows`.
std::vector<float> scaled_baseline(const any_network& network, std::span<const double> given,
                                   std::size_t most_rows = 1);

/// Options that have been checked against a network, with their defaults filled in. All rows share one.
struct request {
  /// Throws if the method does not fit the model, or an option the method.
  request(const any_network& network, const explain_options& given);

  const explain_options& options;
  wanted_quantity wanted;
  std::vector<float> baseline;  ///< empty if the method takes none
  window_grid windows;
  std::size_t samples = 0;
  /// Whether the method's one pass is at the input and needs no prediction first, so it can give the value.
  bool takes_one_pass = false;
};

}  // namespace ingot::internal
