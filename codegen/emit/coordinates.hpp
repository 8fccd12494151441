// A nest's loops as C++ variables.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "schedule/layout.hpp"

namespace ingot::emit {

using ir::extent;

/// Loops that run as one, the most significant first.
struct flattened_loops {
  std::string variable;
  std::vector<int> loops;
  /// If not empty, the start of a run of values of `variable` within which only the last loop moves. The
  /// other loops are decoded from it, and so once for the run.
  std::string run_start{};
  /// If not empty, `variable` is read from a list, and this is its place there.
  std::string slot{};
  bool by_panels = false;  ///< the variable is made of `panel` and the `step` within it
};

/// Where `index` lies in `form`, leaving out a dimension that is cut into panels.
ir::affine offset_in(const schedule::layout& form, const ir::index_map& index);

/// Whether `loops` step through `offset` as one loop would.
bool is_linear(const ir::affine& offset, const std::vector<int>& loops, const ir::extents& sizes);

class coordinates {
 public:
  explicit coordinates(ir::extents loops) : loops_(std::move(loops)) {}

  void bind(flattened_loops group) { groups_.push_back(std::move(group)); }

  /// The variable `lane`, as an extra axis.
  [[nodiscard]] ir::affine lane() const { return ir::axis(static_cast<int>(loops_.size())); }

  /// Uses a flattened variable as it is wherever that saves decoding it. A band's own buffers are
  /// indexed `by_slot`.
  std::string text(ir::affine expression, bool by_slot = false);

  /// The offset of `expression` along the dimension that `form` cuts into panels.
  std::string in_panels(const ir::affine& expression, const schedule::layout& form);

  /// Declares the loops that `text` has decoded since the last call.
  std::string declarations();

 private:
  [[nodiscard]] const flattened_loops* group_of(int loop) const;
  [[nodiscard]] std::string decoded(int loop) const;

  ir::extents loops_;
  std::vector<flattened_loops> groups_;
  std::set<int> used_;
};

}  // namespace ingot::emit
