// Mixture density heads. A row holds the components' weights, then a block for each kind of parameter:
// locations, scales and, for the Laplace kind, asymmetries. A block lists each component's targets in turn.
#pragma once

#include <ingot/dsl/layers/distribution.hpp>
#include <ingot/dsl/layers/slice.hpp>
#include <ingot/dsl/layers/softmax.hpp>

namespace ingot::dsl {

namespace formula {

/// Kept clear of 0 and 1, where one tail would never fall. asymmetry(-score) is 1 - asymmetry(score).
inline float asymmetry(float score) { return 1e-6F + (1 - 2e-6F) * sigmoid(score); }

inline float normal_parameter(float score, float weight, float position, float components, float block) {
  if (position < components) return weight;
  return position < components + block ? score : positive(score);
}

inline float laplace_parameter(float score, float weight, float position, float components, float block) {
  return position < components + 2 * block ? normal_parameter(score, weight, position, components, block)
                                           : asymmetry(score);
}

}  // namespace formula

template <name Name, head_kind Kind, extent Targets, extent Components>
struct mixture : distribution<Components * (1 + (Kind == head_kind::mixture ? 2 : 3) * Targets)> {
  static constexpr head_summary head{Kind, Targets, Components, {}};

  static constexpr text spelled() { return spell_template(Name.letters, Targets, Components); }

  template <class Shape>
  static constexpr auto output(Shape input) {
    if constexpr (Targets <= 0 || Components <= 0) {
      return sizes_must_be_positive{};
    } else {
      return mixture::distribution::output(input);
    }
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    constexpr auto parameter =
        Kind == head_kind::mixture ? formula::normal_parameter : formula::laplace_parameter;
    const tensor scores = mixture::score(graph, x);
    const tensor weights = probabilities(graph, weight_scores(graph));
    return graph.map<parameter>(scores.shape, scores, weights, graph.position(1, scores.shape[1]), Components,
                                Components * Targets);
  }

  static constexpr tensor weight_scores(lowering& graph) {
    return slice<0, Components>::lower(graph, graph.scores);
  }

  /// The scores of one block, over the loops (row, component, target).
  static constexpr access block_scores(lowering& graph, extent block) {
    return graph.scores(row, Targets * axis(1) + axis(2) + Components * (1 + block * Targets));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// A dense layer that gives a mixture of Gaussians with diagonal covariance.
template <dsl::extent Targets, dsl::extent Components>
inline constexpr dsl::single<dsl::mixture<"mixture", dsl::head_kind::mixture, Targets, Components>> mixture{};

/// A dense layer that gives a mixture of asymmetric Laplace distributions (Brando et al. 2019).
template <dsl::extent Targets, dsl::extent Components>
inline constexpr dsl::single<
    dsl::mixture<"laplace_mixture", dsl::head_kind::laplace_mixture, Targets, Components>>
    laplace_mixture{};

}  // namespace ingot
