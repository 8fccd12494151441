#include "network/state_dict.hpp"

#include <algorithm>

#include "data/finite.hpp"
#include "network/layout.hpp"

namespace ingot::internal {
namespace {

bool lies_in(const ingot_tensor& tensor, std::size_t flat_size) {
  return !is_counter(tensor) && tensor.offset < flat_size;
}

std::string key_of(const ingot_tensor& tensor, std::string_view prefix) {
  return std::string(prefix) + tensor.key;
}

std::vector<std::size_t> shape_of(const ingot_tensor& tensor) {
  const auto extents = extents_of(tensor.shape);
  return {extents.begin(), extents.end()};
}

}  // namespace

void state_dict::add_floats(std::span<const float> flat, std::string_view prefix) {
  for (const ingot_tensor& tensor : tensors_of(table_)) {
    if (!lies_in(tensor, flat.size())) continue;
    buffer& values = storage_.emplace_back(tensor.shape.size);
    unpack(tensor, flat.data(), values.data());
    add({key_of(tensor, prefix), shape_of(tensor), std::as_const(values).values()});
  }
}

void state_dict::add_counters(std::span<const std::int64_t> counters, std::string_view prefix) {
  for (std::size_t index = 0; index < table_.tensor_count; ++index)
    if (const ingot_tensor& tensor = table_.tensors[index]; is_counter(tensor))
      add({key_of(tensor, prefix), shape_of(tensor), counters.subspan(index, 1)});
}

void read_floats(const safetensors_reader& file, const ingot_table& table, std::span<float> flat,
                 std::string_view prefix, const tensor_filter& wanted) {
  std::size_t largest = 0;
  for (const ingot_tensor& tensor : tensors_of(table)) largest = std::max(largest, tensor.shape.size);
  buffer values(largest);
  for (const ingot_tensor& tensor : tensors_of(table)) {
    if (!lies_in(tensor, flat.size()) || (wanted && !wanted(tensor.key))) continue;
    file.read(key_of(tensor, prefix), values.values().first(tensor.shape.size));
    pack(tensor, values.data(), flat.data());
  }
}

void read_counters(const safetensors_reader& file, const ingot_table& table, std::span<std::int64_t> counters,
                   std::string_view prefix, const tensor_filter& wanted) {
  for (std::size_t index = 0; index < table.tensor_count; ++index) {
    const ingot_tensor& tensor = table.tensors[index];
    if (!is_counter(tensor) || (wanted && !wanted(tensor.key))) continue;
    if (const std::string key = key_of(tensor, prefix); file.tensors().contains(key))
      file.read(key, counters.subspan(index, 1));
  }
}

std::vector<std::string_view> non_finite_tensors(const ingot_table& table, std::span<const float> flat) {
  std::vector<std::string_view> keys;
  if (all_finite(flat)) return keys;
  for (const ingot_tensor& tensor : tensors_of(table)) {
    if (!lies_in(tensor, flat.size())) continue;
    std::vector<float> values(tensor.shape.size);
    unpack(tensor, flat.data(), values.data());
    if (!all_finite(values)) keys.emplace_back(tensor.key);
  }
  return keys;
}

}  // namespace ingot::internal
