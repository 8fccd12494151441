#pragma once

#include "ir/function.hpp"

namespace ingot::passes {

/// Moves a rising activation behind the max-pool that follows it, where it and its derivative have fewer
/// elements to visit. Values and gradients stay the same; DeepLIFT's multipliers would not.
ir::function pool_first(const ir::function& results);

}  // namespace ingot::passes
