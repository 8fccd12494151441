// The negative log-density of the label under a Dirichlet with parameters α = concentration × probabilities.
//
// A one-hot label has no finite density, so it is smoothed. The best concentration is then roughly
// (K - 1) / KL(probabilities, label): large where the black box is right, small where it is wrong.
#pragma once

#include <cmath>
#include <ingot/dsl/loss.hpp>

namespace ingot::dsl {

namespace formula {

/// The floor keeps α positive where the black box gives a class no chance.
inline float dirichlet_parameter(float concentration, float probability) {
  return concentration * (probability + 1e-6F);
}

inline float dirichlet_term(float alpha, float position, float label, float classes) {
  constexpr float smoothing = 0.01F;
  const float spread = smoothing / classes;
  return std::lgamma(alpha) -
         (alpha - 1) * (position == label ? std::log(1 - smoothing + spread) : std::log(spread));
}

inline float dirichlet_loss(float terms, float total_alpha) { return terms - std::lgamma(total_alpha); }

}  // namespace formula

struct needs_at_least_two_classes {};

template <extent Classes>
struct dirichlet_loss : loss_rule {
  static constexpr const char* name = "dirichlet_loss";

  static constexpr text spelled() { return spell_template(name, Classes); }

  template <class Last>
  static constexpr auto check() {
    if constexpr (Classes < 2) {
      return needs_at_least_two_classes{};
    } else {
      return accepted_if<Last::head.kind == head_kind::concentration,
                         needs_a_network_that_ends_in<"concentration">>{};
    }
  }

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& output) {
    graph.target().head.targets = Classes;
    const tensor box = read_black_box(graph, Classes);
    const access label = read_scalar_target(graph);
    const tensor alpha = graph.map<formula::dirichlet_parameter>(box.shape, output(row, affine{}), box);
    const tensor terms =
        graph.map<formula::dirichlet_term>(box.shape, alpha, graph.position(1, Classes), label, Classes);
    const tensor total = graph.reduce_rows(combiner::sum, terms);
    return graph.mean(
        graph.map<formula::dirichlet_loss>(total.shape, total, graph.reduce_rows(combiner::sum, alpha)));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// Trains `concentration` round a black box's probabilities of `Classes` classes. The target is a class.
template <dsl::extent Classes>
inline constexpr dsl::dirichlet_loss<Classes> dirichlet_loss{};

}  // namespace ingot
