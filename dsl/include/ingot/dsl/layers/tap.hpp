#pragma once

#include <ingot/dsl/layers/named.hpp>

namespace ingot::dsl {

struct every_model_has_this_tap_already {};

template <name Name>
struct tap {
  template <class Flow>
  static constexpr auto infer(Flow /*before*/) {
    if constexpr (Flow::entries == 0) {
      return failure<network_must_start_with_input, 0>{};
    } else if constexpr (Name.letters[0] == '\0') {
      return failure<name_is_empty, Flow::entries>{};
    } else if constexpr (spell(Name.letters) == spell("logits")) {
      return failure<every_model_has_this_tap_already, Flow::entries>{};
    } else {
      return advanced<Flow, typename Flow::last, typename Flow::output>{};
    }
  }

  static constexpr void enlist(outline& layers) {
    layers.add(spell("tap<\"", Name.letters, "\">"), 0).is_tap = true;
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    graph.begin_layer();
    graph.target().taps.add({spell(Name.letters), x.source});
    return graph.end_layer(x);
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// Names a point that the network can be run up to, or on from.
template <dsl::name Name>
inline constexpr dsl::sequence<dsl::tap<Name>> tap{};

}  // namespace ingot
