#pragma once

#include <optional>

namespace ingot {

enum class update_rule { sgd, adagrad, adam, adamw };

/// Each rule is its namesake in `torch.optim`, with the same defaults.
struct optimizer {
  update_rule rule = update_rule::adam;
  double momentum = 0;                   ///< of `sgd`
  std::optional<double> weight_decay{};  ///< 0.01 for `adamw`, otherwise 0
  double beta1 = 0.9, beta2 = 0.999;
  std::optional<double> epsilon{};  ///< 1e-10 for `adagrad`, otherwise 1e-8
  /// Unless 0, the largest Euclidean norm of a step's whole gradient, as in `clip_grad_norm_`.
  double clip = 0;
};

inline constexpr optimizer sgd{.rule = update_rule::sgd};
inline constexpr optimizer adagrad{.rule = update_rule::adagrad};
inline constexpr optimizer adam{.rule = update_rule::adam};
inline constexpr optimizer adamw{.rule = update_rule::adamw};

}  // namespace ingot
