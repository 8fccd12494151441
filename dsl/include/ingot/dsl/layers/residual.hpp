#pragma once

#include <ingot/dsl/layers/fork.hpp>

namespace ingot::dsl {

template <class Body, class Shortcut>
struct body_and_shortcut_differ {};

struct residual : rule {
  static constexpr text spelled() { return spell("residual"); }

  template <class Body, class Shortcut>
  static constexpr auto output(Body /*body*/, Shortcut /*shortcut*/) {
    return std::conditional_t<std::is_same_v<Body, Shortcut>, Body,
                              body_and_shortcut_differ<Body, Shortcut>>{};
  }

  static constexpr tensor lower(lowering& graph, const tensor (&sides)[2]) {
    return graph.map<formula::add>(sides[0].shape, sides[0], sides[1]);
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// body(x) + shortcut(x), or body(x) + x.
template <class... Body, class... Shortcut>
constexpr auto residual(dsl::sequence<Body...> /*body*/, dsl::sequence<Shortcut...> /*shortcut*/ = {}) {
  return dsl::sequence<dsl::fork<dsl::residual, dsl::sequence<Body...>, dsl::sequence<Shortcut...>>>{};
}

}  // namespace ingot
