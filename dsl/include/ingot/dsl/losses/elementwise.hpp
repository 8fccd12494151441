// Losses that are the mean, over rows and outputs, of a function of a prediction and its target.
#pragma once

#include <cmath>
#include <ingot/dsl/loss.hpp>

namespace ingot::dsl {

namespace formula {

inline float squared_error(float prediction, float target) { return square(prediction - target); }
inline float absolute_error(float prediction, float target) { return std::abs(prediction - target); }

inline float huber(float prediction, float target) {
  const float error = prediction - target;
  return std::abs(error) < 1 ? 0.5F * square(error) : std::abs(error) - 0.5F;
}

}  // namespace formula

template <name Loss>
struct does_not_suit_this_head_so_use {};

template <name Name, float (*Function)(float, float)>
struct elementwise_loss : loss_rule {
  static constexpr const char* name = Name.letters;

  /// Comparing a distribution's sigmas or weights with targets would be nonsense.
  template <class Last>
  static constexpr auto check() {
    using enum head_kind;
    constexpr head_kind head = Last::head.kind;
    if constexpr (head == normal || head == sigma) {
      return does_not_suit_this_head_so_use<"normal_loss">{};
    } else if constexpr (head == mixture || head == laplace_mixture) {
      return does_not_suit_this_head_so_use<"mixture_loss">{};
    } else if constexpr (head == quantiles) {
      return does_not_suit_this_head_so_use<"pinball">{};
    } else {
      return accepted_if<head != concentration, does_not_suit_this_head_so_use<"dirichlet_loss">>{};
    }
  }

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& output) {
    return graph.mean(graph.map<Function>(output.shape, output, read_target(graph, output.sample())));
  }
};

}  // namespace ingot::dsl

namespace ingot {

inline constexpr dsl::elementwise_loss<"mse", dsl::formula::squared_error> mse{};
inline constexpr dsl::elementwise_loss<"mae", dsl::formula::absolute_error> mae{};
inline constexpr dsl::elementwise_loss<"huber", dsl::formula::huber> huber{};

/// A function of your own, or a lambda without captures.
template <float (*Function)(float prediction, float target)>
inline constexpr dsl::elementwise_loss<"custom", Function> loss{};

}  // namespace ingot
