#pragma once

#include "ir/function.hpp"

namespace ingot::passes {

/// Turns scatters of unit stride, such as the adjoint of a convolution or a slice, into nests over their own
/// result, which can be stored once and fused with what follows. Strided ones stay scatters: gathering them
/// would multiply by zeros.
ir::function gather_scatters(const ir::function& results);

}  // namespace ingot::passes
