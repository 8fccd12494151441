#pragma once

#include "ir/function.hpp"
#include "ir/target.hpp"

namespace ingot::schedule {

/// How many rows go through a stage together: few enough that their tensors stay in cache, and enough to
/// spread the cost of reading the weights.
ir::extent choose_tile_rows(const ir::function& forward, bool with_backward, const ir::target& machine);

}  // namespace ingot::schedule
