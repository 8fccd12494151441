#include "passes/pool_first.hpp"

#include <array>
#include <cmath>

namespace ingot::passes {
namespace {

using namespace ir;

bool is_positive(scalar part) { return part->op == scalar_op::constant && part->constant > number(0); }

/// Whether `body` rises with its argument and lets NaN through. It may be flat only as ReLU is: with no slope
/// at its edge, so that it does not matter which of the values that it makes equal wins.
bool rises(scalar body) {
  const scalar x = argument(0);
  const scalar zero = literal(0);
  const std::vector<scalar>& parts = body->operands;
  switch (body->op) {
    case scalar_op::tanh:
    case scalar_op::sigmoid:
    case scalar_op::softplus:
    case scalar_op::expm1: return rises(parts[0]);
    case scalar_op::multiply:
      return (is_positive(parts[0]) && rises(parts[1])) || (is_positive(parts[1]) && rises(parts[0]));
    case scalar_op::select:
      return body == select(apply(scalar_op::less_equal, {x, zero}), zero, x) ||
             (body == select(apply(scalar_op::less, {zero, x}), x, parts[2]) && rises(parts[2]) &&
              is_literal(substitute(parts[2], std::array{zero}), 0));
    default: return body == x;
  }
}

bool is_rising_activation(value tensor) {
  return is_map(tensor) && tensor->operands.size() == 1 && rises(tensor->body) &&
         tensor->operands[0].source->shape == tensor->shape &&
         tensor->operands[0].index == tensor->destination;
}

bool is_max_pool(value tensor) {
  if (tensor->kind != op::compute || tensor->combine != combiner::max || tensor->body != argument(0))
    return false;
  const auto& [source, index, fill] = tensor->operands[0];
  return in_range(index, tensor->loops, source->shape) || fill == number(-HUGE_VAL);
}

}  // namespace

function pool_first(const function& results) {
  const auto read_by = readers(results);
  return rewrite(results, [&](value original, value tensor) {
    if (!is_max_pool(original)) return tensor;
    const value before = original->operands[0].source;
    const value activation = tensor->operands[0].source;
    if (read_by.at(before).size() > 1 || returns(results, before) || !is_rising_activation(activation))
      return tensor;
    const value pooled = with_sources(tensor, [&](value) { return activation->operands[0].source; });
    return map(tensor->shape, {whole(pooled)}, activation->body);
  });
}

}  // namespace ingot::passes
