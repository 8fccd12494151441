#pragma once

#include <cmath>
#include <ingot/dsl/loss.hpp>

namespace ingot::dsl {

namespace formula {

/// max(τ e, (τ - 1) e), in the form whose gradient at e = 0 is that of `torch.maximum`.
inline float pinball(float quantile, float target, float level) {
  const float error = target - quantile;
  return 0.5F * std::abs(error) + (level - 0.5F) * error;
}

}  // namespace formula

struct pinball : loss_rule {
  static constexpr const char* name = "pinball";

  template <class Last>
  static constexpr auto check() {
    return accepted_if<Last::head.kind == head_kind::quantiles,
                       needs_a_network_that_ends_in<"quantiles<Q...>">>{};
  }

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& output) {
    const access target = read_scalar_target(graph);
    const access level = graph.constant(Last::head.levels)(axis(1));
    return graph.mean(graph.map<formula::pinball>(output.shape, output, target, level));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// The mean over rows and levels of the quantile loss.
inline constexpr dsl::pinball pinball{};

}  // namespace ingot
