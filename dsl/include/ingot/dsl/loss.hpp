// What losses have in common.
#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

/// A loss derives from this and adds:
///
///     name                                        as the table of kernels has it
///     check<Last>() -> accepted or a cause        whether it suits the rule of the network's last layer
///     lower<Last>(lowering&, output) -> tensor    its value, a scalar
///
/// One with options adds `spelled() -> text` too.
struct loss_rule {};

template <class Type>
concept a_loss = std::is_base_of_v<loss_rule, Type>;

struct accepted {};

template <name... Heads>
struct needs_a_network_that_ends_in {};

/// The result of `check`.
template <bool Suits, class Cause>
using accepted_if = std::conditional_t<Suits, accepted, Cause>;

template <a_loss Loss>
constexpr text spell_loss() {
  if constexpr (requires { Loss::spelled(); }) {
    return Loss::spelled();
  } else {
    return spell(Loss::name);
  }
}

constexpr tensor read_target(lowering& graph, const extents& sample) {
  graph.target().loss.target_size = volume(sample);
  return graph.input("target", sample);
}

/// A target that is one number for each row, such as the index of a class.
constexpr access read_scalar_target(lowering& graph) {
  return read_target(graph, extents::of(1))(row, affine{});
}

constexpr tensor read_black_box(lowering& graph, extent size) {
  graph.target().loss.black_box_size = size;
  return graph.input("black_box", extents::of(size));
}

struct a_loss_is_the_second_argument_of_model {};

/// Lets `layers | loss` get as far as a short error.
template <class Loss>
struct misplaced_loss : rule {
  static constexpr text spelled() { return spell_loss<Loss>(); }
  static constexpr a_loss_is_the_second_argument_of_model output(auto /*input*/) { return {}; }
};

template <class... Parts, a_loss Loss>
constexpr auto operator|(sequence<Parts...> layers, Loss /*loss*/) {
  return layers | single<misplaced_loss<Loss>>{};
}

}  // namespace ingot::dsl
