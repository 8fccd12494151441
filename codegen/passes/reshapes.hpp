#pragma once

#include "ir/function.hpp"

namespace ingot::passes {

/// Removes flattening copies by splitting their readers' loops, then gives each parameter a dimension for
/// each loop that indexes it. A dense layer after a convolution thus reads channels wherever the layout puts
/// them. Leaves change shape but keep their row-major order, so all the functions that share parameters must
/// go through this pass as one.
ir::function absorb_reshapes(const ir::function& results);

}  // namespace ingot::passes
