// How the values of a graph depend on one of them.
#pragma once

#include <map>

#include "ir/tensor.hpp"

namespace ingot::ir {

enum class dependence { none, affine, nonlinear };

/// How `computed` depends on those of its operands that `varies` names.
dependence dependence_on_operands(value computed, const std::function<bool(value)>& varies);

/// For each value that `result` reaches, how it depends on `source`.
std::map<value, dependence> dependences(value result, value source);

}  // namespace ingot::ir
