#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

struct name_is_empty {};

template <name Name, class Body>
struct named : Body {
  template <class Flow>
  static constexpr auto infer(Flow before) {
    if constexpr (Name.letters[0] == '\0') {
      return failure<name_is_empty, Flow::entries>{};
    } else {
      return Body::infer(before);
    }
  }

  static constexpr void enlist(outline& layers) {
    const scope outer = layers.current;
    layers.current = {outer.key_of(spell(Name.letters)), 0, 0, no_entry};
    layers.mark(spell("named<", Name.letters, ">("));
    Body::enlist(layers);
    layers.mark(spell(")"));

    const scope& inner = layers.current;
    if (inner.members == 1 && inner.last_layer != no_entry) layers.entries[inner.last_layer].key = inner.key;
    layers.current = {outer.key, outer.next_number + 1, outer.members + 1, no_entry};
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// Spells `Name` in place of the next number, and numbers the layers inside from 0, unless there is just one.
template <dsl::name Name, class... Parts>
constexpr dsl::sequence<dsl::named<Name, dsl::sequence<Parts...>>> named(dsl::sequence<Parts...> /*layers*/) {
  return {};
}

}  // namespace ingot
