#pragma once

#include "ir/tensor.hpp"

namespace ingot::passes {

/// The sum of Integrated Gradients, as `ingot_table::path_gradient` defines it. An affine function of a point
/// on a line is a point on a line, so the layers before the first nonlinearity run on the two ends alone, and
/// their adjoint on the sum.
ir::value path_gradient(ir::value result, ir::value source);

}  // namespace ingot::passes
