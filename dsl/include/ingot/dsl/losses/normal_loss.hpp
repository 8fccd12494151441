#pragma once

#include <cmath>
#include <ingot/dsl/layers/normal.hpp>
#include <ingot/dsl/loss.hpp>

namespace ingot::dsl {

namespace formula {

inline float normal_loss(float mean, float sigma_score, float target) {
  const float sigma = positive(sigma_score);
  return std::log(sigma) + 0.5F * square((target - mean) / sigma);
}

inline float variance_power(float sigma_score, float beta) {
  return std::pow(positive(sigma_score), 2 * beta);
}

}  // namespace formula

struct beta_must_be_from_zero_to_one {};

template <real Beta>
struct normal_loss : loss_rule {
  static constexpr const char* name = "normal_loss";

  /// β-NLL (Seitzer et al. 2022): in training, each term is weighted by its variance to this power, held
  /// constant, so that the mean is still fitted where sigma has grown large.
  template <real Power>
  static constexpr normal_loss<Power> beta{};

  static constexpr text spelled() {
    return Beta.value == 0 ? spell(name) : spell_template("normal_loss.beta", Beta);
  }

  template <class Last>
  static constexpr auto check() {
    constexpr bool in_range = Beta.value >= 0 && Beta.value <= 1;
    if constexpr (!in_range) {
      return beta_must_be_from_zero_to_one{};
    } else {
      constexpr bool suits = Last::head.kind == head_kind::normal || Last::head.kind == head_kind::sigma;
      return accepted_if<suits, needs_a_network_that_ends_in<"normal<K> or sigma<K>">>{};
    }
  }

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& /*output*/) {
    constexpr extent targets = Last::head.targets;
    constexpr bool has_means = Last::head.kind == head_kind::normal;
    const tensor target = read_target(graph, extents::of(targets));
    const tensor means = has_means ? graph.scores : read_black_box(graph, targets);
    const access sigma_score = graph.scores(row, axis(1) + (has_means ? targets : 0));

    const tensor terms = graph.map<formula::normal_loss>(target.shape, means, sigma_score, target);
    if (!graph.training || Beta.value == 0) return graph.mean(terms);
    const tensor weights = graph.map<formula::variance_power>(target.shape, sigma_score, Beta.value);
    return graph.mean(graph.map<formula::multiply>(target.shape, terms, graph.stop_gradient(weights)));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// The mean of log σ + (y - μ)² / 2σ². Write `normal_loss.beta<0.5>` for β-NLL.
inline constexpr dsl::normal_loss<dsl::real(0)> normal_loss{};

}  // namespace ingot
