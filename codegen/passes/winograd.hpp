#pragma once

#include "ir/function.hpp"
#include "ir/target.hpp"

namespace ingot::passes {

struct winograd_setting {
  const ir::target& machine;
  ir::extent tile_rows;  ///< that share one pass over the weights
  bool trains;           ///< so weights are transformed at each step, and their gradient is written too
};

/// Rewrites convolutions of unit stride by minimal filtering, with the tile that is estimated to be fastest,
/// where that beats direct convolution. The result is made of the same primitives, so differentiating it
/// gives both gradients by minimal filtering too.
ir::function use_winograd(const ir::function& results, const winograd_setting& setting);

}  // namespace ingot::passes
