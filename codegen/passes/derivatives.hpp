// The table of derivative rules.
#pragma once

#include <optional>

#include "ir/tensor.hpp"

namespace ingot::passes {

/// `seed` times the derivative of `body` by its argument number `position`, or nothing if that is zero
/// everywhere. A branch that is not taken contributes exactly zero, even where its own slope is NaN.
std::optional<ir::scalar> scaled_derivative(ir::scalar body, int position, ir::scalar seed);

/// Whether a point of the nest is the one that gave `maximum`. Appends the operands that it reads.
ir::scalar is_winner(ir::value maximum, std::vector<ir::access>& operands);

/// What the cotangent of `computed` contributes to the cotangent of its operand number `position`.
std::optional<ir::value> adjoint(ir::value computed, int position, ir::value cotangent);

}  // namespace ingot::passes
