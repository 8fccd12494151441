// What dense and convolutional layers share: a weight and a bias.
#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

/// Newton's iteration, which falls towards the root of any `x` of at least 1.
constexpr double square_root(double x) {
  double root = x;
  while ((root + x / root) / 2 < root) root = (root + x / root) / 2;
  return root;
}

struct linear : rule {
  static constexpr head_summary head{head_kind::linear, 0, 1, {}};

  /// Both start uniform within 1 / sqrt(fan-in), as in PyTorch. `weight` has the outputs first.
  static constexpr state weight_and_bias(const extents& weight, bool has_bias) {
    const double bound = 1 / square_root(static_cast<double>(volume(weight.from(1))));
    state result = state::of(stored{"weight", weight, -bound, bound, storage::parameter});
    if (has_bias) result.add({"bias", extents::of(weight[0]), -bound, bound, storage::parameter});
    return result;
  }

  static constexpr tensor add_bias(lowering& graph, const tensor& x) {
    return graph.map<formula::add>(x.shape, x, graph.load("bias")(axis(1)));
  }
};

}  // namespace ingot::dsl
