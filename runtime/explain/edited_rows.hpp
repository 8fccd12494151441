#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <span>
#include <vector>

#include "explain/probe.hpp"
#include "explain/windows.hpp"

namespace ingot::internal {

/// Copies of one input that change a window at a time. Where the model has the kernel `revise`, evaluating
/// them computes only what the changes reach. Nothing else may use the probe while they live.
class edited_rows {
 public:
  /// Makes as many copies as suit the kernel; `useful` is the most that the caller has work for.
  edited_rows(probe& kernels, quantity explained, std::span<const float> start, std::size_t useful);

  std::size_t size() const { return values_.size(); }

  /// Gives `part` of one copy the values that it has in `source`.
  void put(std::size_t row, const window& part, std::span<const float> source) {
    float* copy = &inputs_[row * source.size()];
    part.for_each([&](std::size_t i) { copy[i] = source[i]; });
    if (revises_) note_change(row, part);
  }

  /// The explained value of each copy. Only the first `used` are wanted.
  std::span<const double> evaluate(std::size_t used);

 private:
  void note_change(std::size_t row, const window& part);

  probe& kernels_;
  quantity explained_;
  bool revises_, has_run_ = false;
  std::vector<double> values_;
  std::vector<float> inputs_;
  std::vector<ingot_box> changed_;  // since the last evaluation
};

}  // namespace ingot::internal
