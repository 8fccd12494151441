// Moves a tensor between PyTorch's row-major order and its place in the flat vector.
#pragma once

#include <ingot/table.h>

#include <span>
#include <string>
#include <string_view>

namespace ingot::internal {

void pack(const ingot_tensor& tensor, const float* row_major, float* flat);
void unpack(const ingot_tensor& tensor, const float* flat, float* row_major);

inline std::span<const ingot_tensor> tensors_of(const ingot_table& table) {
  return {table.tensors, table.tensor_count};
}
inline std::span<const ingot_layer> layers_of(const ingot_table& table) {
  return {table.layers, table.layer_count};
}
inline std::span<const ingot_tap> taps_of(const ingot_table& table) { return {table.taps, table.tap_count}; }
inline std::span<const std::size_t> extents_of(const ingot_shape& shape) {
  return {shape.extents, shape.rank};
}

/// "b.2" for "b.2.weight".
inline std::string_view layer_key_of(const ingot_tensor& tensor) {
  const std::string_view key = tensor.key;
  return key.substr(0, key.rfind('.'));
}

/// The kernel that stops at the tap "logits", which every model with its `predict` kernels has.
inline const ingot_kernel& logits_of(const ingot_table& table) {
  const ingot_tap* tap = table.taps;
  while (std::string_view(tap->name) != "logits") ++tap;
  return tap->until;
}

inline bool is_counter(const ingot_tensor& tensor) {
  return tensor.kind == INGOT_COUNTER || tensor.kind == INGOT_FROZEN_COUNTER;
}

/// Such as "[3, 224, 224]".
std::string shape_text(std::span<const std::size_t> extents);

}  // namespace ingot::internal
