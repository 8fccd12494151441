// Reverse-mode differentiation: one walk, whatever the rules and the targets.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "ir/tensor.hpp"
#include "passes/derivatives.hpp"

namespace ingot::passes {

/// As `adjoint`.
using adjoint_rule =
    std::function<std::optional<ir::value>(ir::value computed, int position, ir::value cotangent)>;

/// The cotangent of each target, given that of `result`: for a loss, `ir::constant(1)`. Only what lies
/// between the targets and the result is built.
std::vector<ir::value> differentiate(ir::value result, ir::value cotangent,
                                     const std::vector<ir::value>& targets,
                                     const adjoint_rule& rule = adjoint);

}  // namespace ingot::passes
