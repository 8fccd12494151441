// What the heads that describe a distribution share.
#pragma once

#include <ingot/dsl/layers/activations.hpp>
#include <ingot/dsl/layers/dense.hpp>

namespace ingot::dsl {

namespace formula {

/// A score as a sigma, a scale or a concentration. The floor keeps its logarithm finite.
inline float positive(float score) { return softplus(score) + 1e-6F; }

}  // namespace formula

/// A dense layer, whose scores a head turns into as many outputs.
template <extent Outputs>
struct distribution : dense<Outputs> {
  static constexpr tensor score(lowering& graph, const tensor& x) {
    graph.scores = dense<Outputs>::lower(graph, x);
    return graph.scores;
  }
};

/// A head all of whose outputs are positive.
template <extent Outputs>
struct positive_head : distribution<Outputs> {
  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const tensor scores = distribution<Outputs>::score(graph, x);
    return graph.map<formula::positive>(scores.shape, scores);
  }
};

}  // namespace ingot::dsl
