// Turns a layer's rule into a part of a network.
#pragma once

#include <ingot/dsl/sequence.hpp>

namespace ingot::dsl {

/// A rule derives from this, replaces what differs and adds:
///
///     spelled() -> text                     the layer as a user declares it
///     output(shape) -> shape or a cause     its shape rule
///     lower(lowering&, tensor) -> tensor    its meaning
struct rule {
  static constexpr int numbers = 1;  ///< the modules that it stands for in an `nn.Sequential`
  static constexpr bool differentiable = true;
  static constexpr function_handle user_function = nullptr;
  /// What the outputs mean if the network ends here. No targets stands for one for each output.
  static constexpr head_summary head{head_kind::other, 0, 1, {}};

  static constexpr state tensors(const extents& /*input*/) { return {}; }
};

/// The rule of a layer that takes any shape and keeps it.
struct shape_preserving : rule {
  template <class Shape>
  static constexpr Shape output(Shape input) {
    return input;
  }
};

/// Stands for the shape before the network's `input`.
struct no_shape {};

struct network_must_start_with_input {};
struct sizes_must_be_positive {};
struct softmax_is_applied_twice {};
template <class Given>
struct needs_a_vector_so_add_flatten {};

template <class Rule>
struct layer {
  static constexpr text declaration = Rule::spelled();

  template <class Flow>
  static constexpr auto infer(Flow /*before*/) {
    using input = Flow::output;
    if constexpr (!is_shape<input>) {
      return failure<network_must_start_with_input, Flow::entries>{};
    } else if constexpr (Rule::head.kind == head_kind::softmax &&
                         Flow::last::head.kind == head_kind::softmax) {
      return failure<softmax_is_applied_twice, Flow::entries>{};
    } else if constexpr (auto result = Rule::output(input{}); is_shape<decltype(result)>) {
      return advanced<Flow, Rule, decltype(result), parameters<input>>{};
    } else {
      return failure<decltype(result), Flow::entries>{};
    }
  }

  static constexpr void enlist(outline& layers) {
    layers.add(declaration, Rule::numbers).blocks_gradient = !Rule::differentiable;
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    graph.begin_layer(Rule::tensors(x.sample()));
    return graph.end_layer(Rule::lower(graph, x), Rule::user_function);
  }

 private:
  template <class Input>
  static constexpr extent parameters = parameter_count(Rule::tensors(Input::dimensions));
};

/// The network of one layer.
template <class Rule>
using single = sequence<layer<Rule>>;

}  // namespace ingot::dsl
