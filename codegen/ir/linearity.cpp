#include "ir/linearity.hpp"

#include <algorithm>

#include "ir/function.hpp"

namespace ingot::ir {
namespace {

using enum dependence;

dependence of_operation(scalar_op op, const std::vector<dependence>& operands) {
  const dependence most = std::ranges::max(operands);
  switch (op) {
    case scalar_op::negate:
    case scalar_op::add:
    case scalar_op::subtract: return most;
    case scalar_op::multiply: return std::ranges::min(operands) == none ? most : nonlinear;
    case scalar_op::divide: return operands[1] == none ? most : nonlinear;
    case scalar_op::select: return operands[0] == none ? most : nonlinear;
    default: return most == none ? none : nonlinear;
  }
}

}  // namespace

dependence dependence_on_operands(value computed, const std::function<bool(value)>& varies) {
  if (std::ranges::none_of(computed->operands, varies, &access::source)) return none;
  if (computed->kind != op::compute || computed->combine != combiner::sum) return nonlinear;
  std::map<scalar, dependence> found;
  for (const scalar part : subexpressions({&computed->body, 1})) {
    std::vector<dependence> operands(part->operands.size());
    std::ranges::transform(part->operands, operands.begin(), [&](scalar x) { return found.at(x); });
    const bool is_varying =
        part->op == scalar_op::argument && varies(computed->operands[part->argument].source);
    found[part] = !operands.empty() ? of_operation(part->op, operands)
                  : is_varying      ? dependence::affine
                                    : none;
  }
  return found.at(computed->body);
}

std::map<value, dependence> dependences(value result, value source) {
  std::map<value, dependence> found;
  for (const value tensor : topological_order({result})) {
    dependence own = dependence_on_operands(tensor, [&](value operand) { return found.at(operand) != none; });
    for (const access& operand : tensor->operands) own = std::max(own, found.at(operand.source));
    found[tensor] = tensor == source ? dependence::affine : own;
  }
  return found;
}

}  // namespace ingot::ir
