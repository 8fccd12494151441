#pragma once

#include <cmath>
#include <ingot/dsl/layers/mixture.hpp>
#include <ingot/dsl/losses/normal_loss.hpp>

namespace ingot::dsl {

namespace formula {

inline float normal_log_density(float y, float mean, float sigma_score) {
  constexpr float half_log_two_pi = 0.91893853F;
  return -normal_loss(mean, sigma_score, y) - half_log_two_pi;
}

/// The density is τ (1 - τ) / b · exp(-ρ(y - μ) / b), where ρ is the pinball loss at level τ.
inline float laplace_log_density(float y, float location, float scale_score, float asymmetry_score) {
  const float scale = positive(scale_score);
  const float above = asymmetry(asymmetry_score);
  const float below = asymmetry(-asymmetry_score);
  const float error = y - location;
  return std::log(above * below / scale) - (error < 0 ? -below : above) * error / scale;
}

inline float shifted_log(float total, float shift) { return shift + std::log(total); }

}  // namespace formula

constexpr tensor log_sum_exp(graph& target, const tensor& x) {
  const exponentials parts = exponentiate(target, x);
  return target.map<formula::shifted_log>(parts.total.shape, parts.total, parts.shift);
}

struct mixture_likelihood : loss_rule {
  static constexpr const char* name = "mixture_loss";

  template <class Last>
  static constexpr auto check() {
    constexpr bool suits =
        Last::head.kind == head_kind::mixture || Last::head.kind == head_kind::laplace_mixture;
    return accepted_if<suits, needs_a_network_that_ends_in<"mixture or laplace_mixture">>{};
  }

  /// Works in logarithms throughout, so that neither an outlier nor a dead component gives log 0.
  template <class Last>
  static constexpr tensor negative_log_likelihood(lowering& graph, const tensor& target) {
    const extents targets = target.sample();
    const extents components = extents::of(batch, Last::head.components);
    const tensor densities =
        log_densities<Last>(graph, extents::of(components, targets), target(row, axis(2)));
    const tensor products = graph.reduce(combiner::sum, components, targets, operand(densities));

    const tensor weights = Last::weight_scores(graph);
    const tensor normaliser = log_sum_exp(graph, weights);
    const tensor joint = log_sum_exp(graph, graph.map<formula::add>(components, weights, products));
    return graph.mean(graph.map<formula::subtract>(joint.shape, normaliser, joint));
  }

 private:
  template <class Last>
  static constexpr tensor log_densities(lowering& graph, const extents& loops, const access& y) {
    const access location = Last::block_scores(graph, 0);
    const access scale = Last::block_scores(graph, 1);
    if constexpr (Last::head.kind == head_kind::mixture) {
      return graph.map<formula::normal_log_density>(loops, y, location, scale);
    } else {
      return graph.map<formula::laplace_log_density>(loops, y, location, scale, Last::block_scores(graph, 2));
    }
  }
};

struct black_box_mixture_loss : mixture_likelihood {
  static constexpr text spelled() { return spell("mixture_loss.black_box"); }

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& /*output*/) {
    const tensor target = read_target(graph, extents::of(Last::head.targets));
    const tensor box = read_black_box(graph, Last::head.targets);
    return negative_log_likelihood<Last>(graph, graph.map<formula::subtract>(target.shape, target, box));
  }
};

struct mixture_loss : mixture_likelihood {
  /// The mixture is that of a black box's error: its locations are offsets from the box's prediction.
  static constexpr black_box_mixture_loss black_box{};

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& /*output*/) {
    return negative_log_likelihood<Last>(graph, read_target(graph, extents::of(Last::head.targets)));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// The mean over rows of the full negative log-likelihood. Write `mixture_loss.black_box` to wrap a model.
inline constexpr dsl::mixture_loss mixture_loss{};

}  // namespace ingot
