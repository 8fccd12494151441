// The standard library's functions of numbers, in the IR's operations.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ir/scalar.hpp"

namespace ingot::frontend {

/// The value of a call to the function of <cmath> or <algorithm> with this name, if it is a known one.
/// C's spellings (`sinf`) and the compiler's (`__builtin_sinf`) are known too.
std::optional<ir::scalar> call_library(std::string_view name, const std::vector<ir::scalar>& arguments);

ir::scalar is_false(ir::scalar condition);
ir::scalar both(ir::scalar a, ir::scalar b);
ir::scalar either(ir::scalar a, ir::scalar b);
ir::scalar is_less(ir::scalar a, ir::scalar b);
ir::scalar is_equal(ir::scalar a, ir::scalar b);
ir::scalar truncated(ir::scalar x);

/// What is left of `a` after division by `b`, with the sign of `a`: C++'s `%` and `fmod`.
ir::scalar modulo(ir::scalar a, ir::scalar b);

}  // namespace ingot::frontend
