// A network's layers in order, with their keys.
#pragma once

#include <cstdint>
#include <ingot/dsl/description.hpp>

namespace ingot::dsl {

struct outline_entry {
  text key;  ///< empty for a layer that takes no number
  text declaration;
  bool is_tap, blocks_gradient;
};

/// Numbers layers as `nn.Sequential` does.
struct scope {
  text key;
  extent next_number;
  int members;     ///< layers that took a number, and inner scopes
  int last_layer;  ///< the entry of the latest member, or `no_entry` if that is a scope

  [[nodiscard]] constexpr text key_of(const text& member) const {
    text result = key;
    if (key.size > 0) result.add('.');
    result.splice(member);
    return result;
  }
};

inline constexpr int no_entry = -1;

struct outline {
  list<outline_entry, max_layers> entries;
  scope current;
  extents input;
  std::uint64_t fingerprint;

  /// Makes something that has no entry count in the fingerprint.
  constexpr void mark(const text& structure) { fingerprint = hash(structure, fingerprint); }

  /// Appends a layer that uses up `numbers` numbers.
  constexpr outline_entry& add(const text& declaration, int numbers) {
    outline_entry& entry = entries[entries.size++];
    entry.declaration = declaration;
    mark(declaration);
    if (numbers > 0) {
      entry.key = current.key_of(spell(current.next_number));
      current.next_number += numbers;
      ++current.members;
      current.last_layer = entries.size - 1;
    }
    return entry;
  }

  [[nodiscard]] constexpr int first_blocking_gradient() const {
    for (int i = 0; i < entries.size; ++i) {
      if (entries[i].blocks_gradient) return i;
    }
    return no_entry;
  }

  /// The first entry with the key, or the tap's name, of an earlier one.
  [[nodiscard]] constexpr int first_repeated() const {
    // A hash table, as comparing all pairs would pass a compiler's limit on steps.
    constexpr std::uint64_t slot_count = 2 * max_layers;
    const text* slots[slot_count]{};
    for (int i = 0; i < entries.size; ++i) {
      const text& identity = entries[i].is_tap ? entries[i].declaration : entries[i].key;
      if (identity.size == 0) continue;
      std::uint64_t slot = hash(identity) % slot_count;
      for (; slots[slot] != nullptr; slot = (slot + 1) % slot_count) {
        if (*slots[slot] == identity) return i;
      }
      slots[slot] = &identity;
    }
    return no_entry;
  }

  /// Where an entry stands, for an error.
  [[nodiscard]] constexpr text place_of(int entry) const {
    for (int i = entry; i >= 0; --i) {
      if (entries[i].key.size > 0) return spell(i == entry ? "key " : "after key ", entries[i].key);
    }
    return spell("at the start");
  }
};

template <class Network>
constexpr outline outline_of() {
  outline result{};
  result.fingerprint = empty_hash;
  Network::enlist(result);
  return result;
}

}  // namespace ingot::dsl
