// How a faulty model becomes one short compile error.
#pragma once

#include <ingot/dsl/outline.hpp>

namespace ingot::dsl {

/// What `model` returns for a faulty declaration. A constexpr variable cannot hold it, and the compiler's
/// complaint spells out this type alone, where a static_assert would list the whole network many times.
template <class Cause, name... Where>
struct error {
  ~error() {}
};

/// The name with the letters of `Spell()`.
template <text (*Spell)()>
inline constexpr auto name_from = [] {
  constexpr text letters = Spell();
  return name<letters.size + 1>(letters.items, letters.size);
}();

template <class Network, int Entry>
constexpr text declaration_at() {
  return outline_of<Network>().entries[Entry].declaration;
}

template <class Network, int Entry>
constexpr text place_at() {
  return outline_of<Network>().place_of(Entry);
}

/// Going through a function makes Clang print the arguments, not the expressions that gave them.
template <class Cause, name... Where>
constexpr auto reject() {
  return error<Cause, Where...>{};
}

template <class Cause, class Network, int Entry>
constexpr auto reject_layer() {
  return reject<Cause, name_from<declaration_at<Network, Entry>>, name_from<place_at<Network, Entry>>>();
}

}  // namespace ingot::dsl
