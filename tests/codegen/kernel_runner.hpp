// Calls a table's kernels on the interpreter's arguments, with no runtime between.
#pragma once

#include "ir/interpret.hpp"
#include "ir/model.hpp"

namespace ingot::test {

class kernel_runner {
 public:
  /// Workers take their turns backwards, on this thread.
  kernel_runner(const ingot_table& table, const ir::bindings& bound, std::size_t workers);

  /// The arrays that `kernel` fills, named as `results` names them. Workspaces and outputs start as NaN,
  /// and a write outside them throws.
  ir::named_arrays run(const ingot_kernel& kernel, const ingot_preparation& preparation,
                       const ir::function& results) const;

 private:
  const ingot_table& table_;
  const ir::bindings& bound_;
  ingot_team team_;
};

}  // namespace ingot::test
