// The state of one walk that turns a network into operations.
#pragma once

#include <ingot/dsl/graph.hpp>
#include <ingot/dsl/outline.hpp>

namespace ingot::dsl {

/// A tensor that a layer keeps in the state_dict.
struct stored {
  const char* name;
  extents shape;
  double low, high;  ///< initial values are uniform on this range
  storage kind;
};

using state = list<stored, 5>;

constexpr stored filled(const char* name, const extents& shape, double value,
                        storage kind = storage::parameter) {
  return {name, shape, value, value, kind};
}

/// Counts as `module.parameters()` does: frozen ones too, but no statistics.
constexpr extent parameter_count(const state& tensors) {
  extent count = 0;
  for (const stored& entry : tensors) count += entry.kind == storage::parameter ? volume(entry.shape) : 0;
  return count;
}

enum class mode { prediction, training };

/// A graph that knows which layer is being lowered.
class lowering : public graph {
 public:
  constexpr lowering(description& result, const outline& layers, mode purpose)
      : graph(result), training(purpose == mode::training), layers_(layers) {}

  bool training;
  bool frozen = false;
  /// What the latest head made its outputs from. Losses start from there, which keeps them stable.
  tensor scores{};

  /// Moves on to the outline's next entry.
  constexpr void begin_layer(const state& tensors = {}) {
    ++entry_;
    state_ = tensors;
    for (const stored& entry : tensors) {
      target().tensors.add({key_of(entry.name), entry.shape, entry.kind, frozen, entry.low, entry.high});
    }
  }

  constexpr tensor end_layer(const tensor& output, function_handle function = nullptr) {
    const outline_entry& entry = layers_.entries[entry_];
    target().layers.add({entry.key, entry.declaration, function, output.sample(), parameter_count(state_)});
    return output;
  }

  /// Reads one of this layer's stored tensors.
  constexpr tensor load(const char* name) {
    int found = 0;
    while (spell(state_[found].name) != spell(name)) ++found;
    return parameter(key_of(name), state_[found].shape);
  }

  /// Gives one of this layer's statistics its value for the next step.
  constexpr void update(const char* name, const tensor& next) {
    target().statistics.add({key_of(name), next.source});
  }

 private:
  [[nodiscard]] constexpr text key_of(const char* name) const {
    text key = layers_.entries[entry_].key;
    append(key, ".");
    append(key, name);
    return key;
  }

  const outline& layers_;
  int entry_ = no_entry;
  state state_{};
};

}  // namespace ingot::dsl
