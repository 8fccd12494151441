// Which functions a model's table of kernels holds.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "ir/model.hpp"

namespace ingot::passes {

/// The words of KERNELS.
enum class kernel_group { predict, train, gradient, explain };

/// What is derived from the forward function, once the passes that come before differentiation have run.
/// All but the first two are of the result "output", and add the result "gradient".
enum class gradient_of {
  nothing,
  parameters,  ///< of the result "loss"; adds a result "gradient/KEY" for each trained parameter
  input,
  one_input,
  path,
  deeplift,
  maps  ///< the result "maps" gives way to the class map
};

struct entry {
  std::string name;    ///< the member of `ingot_table`, or "until/TAP" or "from/TAP"
  kernel_group group;  ///< whose preparation it reads
  /// Each result is named after the member of `ingot_call` that takes it, with "/KEY" for a part of a flat
  /// vector.
  ir::function forward;
  gradient_of gradient = gradient_of::nothing;
  bool for_one_row = false;  ///< whether a single row deserves a schedule of its own
  bool revises = false;      ///< whether it keeps its values, and computes only what has changed
};

/// `explain` brings `predict` and `gradient` with it. The first entry is the one that should choose the
/// parameters' layout.
std::vector<entry> entries_of(const ir::model& model, const std::set<kernel_group>& groups);

/// `forward` with the gradients among its results.
ir::function with_gradients(const ir::function& forward, gradient_of gradient, const ir::model& model);

}  // namespace ingot::passes
