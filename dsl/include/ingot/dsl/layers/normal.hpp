#pragma once

#include <ingot/dsl/layers/distribution.hpp>

namespace ingot::dsl {

namespace formula {

inline float mean_or_sigma(float score, float position, float first_sigma) {
  return position < first_sigma ? score : positive(score);
}

}  // namespace formula

template <extent Targets>
struct normal : distribution<2 * Targets> {
  static constexpr head_summary head{head_kind::normal, Targets, 1, {}};

  static constexpr text spelled() { return spell_template("normal", Targets); }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const tensor scores = normal::score(graph, x);
    return graph.map<formula::mean_or_sigma>(scores.shape, scores, graph.position(1, 2 * Targets), Targets);
  }
};

template <extent Targets>
struct sigma : positive_head<Targets> {
  static constexpr head_summary head{head_kind::sigma, Targets, 1, {}};

  static constexpr text spelled() { return spell_template("sigma", Targets); }
};

}  // namespace ingot::dsl

namespace ingot {

/// A dense layer that gives a mean for each target, then a sigma for each.
template <dsl::extent Targets>
inline constexpr dsl::single<dsl::normal<Targets>> normal{};

/// A dense layer that gives a sigma round each of a black box's predictions.
template <dsl::extent Targets>
inline constexpr dsl::single<dsl::sigma<Targets>> sigma{};

}  // namespace ingot
