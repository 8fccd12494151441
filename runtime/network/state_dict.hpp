// The flat vector as tensors of a safetensors file, with PyTorch's keys and layouts.
#pragma once

#include <ingot/table.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <ingot/buffer.hpp>
#include <ingot/data/safetensors.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::internal {

/// The contents of a file to be written. Each key starts with the `prefix` that it was added under.
class state_dict {
 public:
  explicit state_dict(const ingot_table& table) : table_(table) {}

  /// Adds the tensors that lie in `flat`, which may be just the trained part of the flat vector.
  void add_floats(std::span<const float> flat, std::string_view prefix = {});
  /// `counters` must outlive this object.
  void add_counters(std::span<const std::int64_t> counters, std::string_view prefix = {});
  void add(tensor_view tensor) { tensors_.push_back(std::move(tensor)); }

  std::span<const tensor_view> tensors() const { return tensors_; }

 private:
  const ingot_table& table_;
  std::deque<buffer> storage_;
  std::vector<tensor_view> tensors_;
};

using tensor_filter = std::function<bool(std::string_view key)>;

/// The reverse of `add_floats`, for the tensors that `wanted` accepts, by default all.
void read_floats(const safetensors_reader& file, const ingot_table& table, std::span<float> flat,
                 std::string_view prefix = {}, const tensor_filter& wanted = {});

/// The reverse of `add_counters`. One that the file lacks is left alone.
void read_counters(const safetensors_reader& file, const ingot_table& table, std::span<std::int64_t> counters,
                   std::string_view prefix = {}, const tensor_filter& wanted = {});

/// The keys of the tensors that hold an infinity or a NaN.
std::vector<std::string_view> non_finite_tensors(const ingot_table& table, std::span<const float> flat);

}  // namespace ingot::internal
