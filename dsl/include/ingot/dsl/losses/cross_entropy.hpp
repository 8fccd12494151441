// The losses of classifiers, computed from the logits.
#pragma once

#include <cmath>
#include <ingot/dsl/layers/activations.hpp>
#include <ingot/dsl/layers/softmax.hpp>
#include <ingot/dsl/loss.hpp>

namespace ingot::dsl {

namespace formula {

/// softplus(z) - y z, arranged so that no large terms cancel. One condition makes both choices, so the
/// gradient is right at z = 0 too.
inline float binary_cross_entropy(float z, float y) {
  const bool above = z > 0;
  return (above ? 1 - y : -y) * z + softplus(above ? -z : z);
}

inline float at_label(float x, float position, float label) { return position == label ? x : 0; }
inline float surprise(float logit, float shift, float total) { return std::log(total) - (logit - shift); }

}  // namespace formula

struct binary_cross_entropy : loss_rule {
  static constexpr const char* name = "binary_cross_entropy";

  template <class Last>
  static constexpr auto check() {
    return accepted_if<Last::head.kind == head_kind::sigmoid, needs_a_network_that_ends_in<"sigmoid">>{};
  }

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& output) {
    const tensor target = read_target(graph, output.sample());
    return graph.mean(graph.map<formula::binary_cross_entropy>(output.shape, graph.scores, target));
  }
};

struct cross_entropy : loss_rule {
  static constexpr const char* name = "cross_entropy";

  template <class Last>
  static constexpr auto check() {
    return accepted_if<Last::head.kind == head_kind::softmax, needs_a_network_that_ends_in<"softmax">>{};
  }

  template <class Last>
  static constexpr tensor lower(lowering& graph, const tensor& /*output*/) {
    const tensor logits = graph.scores;
    const access position = graph.position(1, logits.shape[1]);
    const tensor masked =
        graph.map<formula::at_label>(logits.shape, logits, position, read_scalar_target(graph));
    const tensor chosen = graph.reduce_rows(combiner::sum, masked);
    const exponentials parts = exponentiate(graph, logits);
    return graph.mean(graph.map<formula::surprise>(chosen.shape, chosen, parts.shift, parts.total));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `nn.BCEWithLogitsLoss` on the input of the last `sigmoid`.
inline constexpr dsl::binary_cross_entropy binary_cross_entropy{};

/// `nn.CrossEntropyLoss` on the input of the last `softmax`. The target is a class.
inline constexpr dsl::cross_entropy cross_entropy{};

}  // namespace ingot
