#include "passes/simplify.hpp"

#include <algorithm>

#include "ir/patterns.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

/// A division, or anything dearer.
constexpr double worth_hoisting = 10;

/// `part` of the body as a map over just the loops that it varies with, if those are fewer than all.
std::optional<access> invariant(value tensor, scalar part) {
  std::vector<int> order;
  for (int position = 0; position < std::ssize(tensor->operands); ++position) {
    if (!uses_argument(part, position)) continue;
    for (const affine& expression : tensor->operands[position].index) {
      for (const auto& term : expression.terms) order.push_back(term.first);
    }
  }
  std::ranges::sort(order, {}, [&](int loop) { return std::pair(tensor->loops[loop] != batch, loop); });
  order.erase(std::ranges::unique(order).begin(), order.end());
  if (order.size() == tensor->loops.size()) return {};

  extents shape;
  index_map index;
  index_map renamed(tensor->loops.size());
  for (const int loop : order) {
    renamed[loop] = axis(static_cast<int>(shape.size()));
    shape.push_back(tensor->loops[loop]);
    index.push_back(axis(loop));
  }
  std::vector<access> operands;
  for (int position = 0; position < std::ssize(tensor->operands); ++position) {
    operands.push_back(uses_argument(part, position) ? tensor->operands[position] : whole(constant(0)));
    operands.back().index = compose(operands.back().index, renamed);
  }
  return access{.source = map(shape, operands, part), .index = index};
}

value hoist_invariants(value tensor) {
  computation changed = definition_of(tensor);
  changed.body = replace(tensor->body, [&](scalar part) -> std::optional<scalar> {
    if (is_condition(part->op) || cost(part) < worth_hoisting) return {};
    const auto hoisted = invariant(tensor, part);
    if (!hoisted) return {};
    changed.operands.push_back(*hoisted);
    return argument(static_cast<int>(changed.operands.size()) - 1);
  });
  return compute(changed);
}

/// Whether reading through `copy` keeps each dimension on one loop, which vectors can then follow.
bool keeps_dimensions(value copy) {
  return std::ranges::all_of(copy->operands[0].index,
                             [](const affine& index) { return index.terms.size() <= 1; });
}

value inline_copies(value tensor) {
  computation changed = definition_of(tensor);
  for (access& operand : changed.operands) {
    const value source = operand.source;
    if (!is_map(source) || !in_range(operand.index, tensor->loops, source->shape)) continue;
    if (source->body->op == scalar_op::constant) {
      operand = whole(constant(source->body->constant));
    } else if (is_copy(source) && keeps_dimensions(source)) {
      const index_map loops = loops_at(source, operand.index);
      operand = source->operands[0];
      operand.index = compose(operand.index, loops);
    }
  }
  return compute(changed);
}

}  // namespace

function simplify(const function& results) {
  return rewrite(results, [](value, value tensor) {
    if (tensor->kind == op::stop_gradient) return tensor->operands[0].source;
    if (tensor->kind == op::compute) tensor = inline_copies(tensor);
    return tensor->kind == op::compute ? hoist_invariants(tensor) : tensor;
  });
}

}  // namespace ingot::passes
