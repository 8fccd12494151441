#pragma once

#include <ingot/dsl/layer.hpp>
#include <utility>

namespace ingot::dsl {

template <class Body>
struct frozen : Body {
  static constexpr void enlist(outline& layers) {
    layers.mark(spell("frozen("));
    Body::enlist(layers);
    layers.mark(spell(")"));
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const bool was_frozen = std::exchange(graph.frozen, true);
    const tensor y = Body::lower(graph, x);
    graph.frozen = was_frozen;
    return y;
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// Training leaves these layers' parameters and running statistics alone.
template <class... Parts>
constexpr dsl::sequence<dsl::frozen<dsl::sequence<Parts...>>> frozen(dsl::sequence<Parts...> /*layers*/) {
  return {};
}

}  // namespace ingot
