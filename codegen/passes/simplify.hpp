#pragma once

#include "ir/function.hpp"

namespace ingot::passes {

/// Drops stop_gradient, so it comes after differentiation. Gives costly parts of a body that do not vary
/// with every loop a smaller nest of their own. Reads through slices, broadcasts and fills.
ir::function simplify(const ir::function& results);

}  // namespace ingot::passes
