// Calls a table's kernels on the interpreter's arguments, with no runtime between.
#pragma once

#include <ingot/table.h>

#include "ir/interpret.hpp"

namespace ingot::test {

class kernel_runner {
 public:
  /// Workers take their turns backwards, on this thread.
  kernel_runner(const ingot_table& table, const ir::bindings& bound, std::size_t workers);

  /// The arrays that `kernel` fills, with the names and the sizes of `like`. Workspaces and outputs start as
  /// NaN, and a write outside them throws.
  ir::named_arrays run(const ingot_kernel& kernel, const ingot_preparation& preparation,
                       const ir::named_arrays& like) const;

  /// The logits after calling `revise` on each of `inputs` in turn, with the boxes in which each but the
  /// first differs from the one before.
  [[nodiscard]] std::vector<double> revise(const std::vector<std::vector<double>>& inputs,
                                           const std::vector<std::vector<ingot_box>>& changed,
                                           std::size_t logits) const;

 private:
  const ingot_table& table_;
  const ir::bindings& bound_;
  ingot_team team_;
};

}  // namespace ingot::test
