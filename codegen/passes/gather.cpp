#include "passes/gather.hpp"

#include <algorithm>

#include "ir/patterns.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

/// Whether `body` is zero wherever `zero` is, given finite operands.
bool vanishes_with(scalar body, scalar zero) {
  const auto vanishes = [&](std::size_t side) { return vanishes_with(body->operands[side], zero); };
  switch (body->op) {
    case scalar_op::negate: return vanishes(0);
    case scalar_op::multiply: return vanishes(0) || vanishes(1);
    case scalar_op::divide: return vanishes(0) && body->operands[1]->op == scalar_op::constant;
    case scalar_op::select: return vanishes(1) && vanishes(2);
    default: return body == zero || is_literal(body, 0);
  }
}

/// Whether a point with `loop` out of its range would add nothing.
bool is_self_limiting(const computation& c, int loop) {
  bool limited = false;
  for (int position = 0; position < std::ssize(c.operands); ++position) {
    const auto& [source, index, fill] = c.operands[position];
    if (!mentions(index, loop)) continue;
    if (is_generated(source)) return false;
    for (std::size_t i = 0; i < index.size(); ++i) {
      limited |= index[i] == axis(loop) && source->shape[i] == c.loops[loop] && fill == number(0) &&
                 vanishes_with(c.body, argument(position));
    }
  }
  return limited;
}

/// Makes the longest loop of a destination's dimension run over that dimension instead.
void solve_for(computation& c, std::size_t dimension) {
  const affine expression = c.destination[dimension];
  if (expression.terms.empty() || c.shape[dimension] == batch) return;
  const auto [loop, factor] = *std::ranges::max_element(
      expression.terms, {}, [&](const auto& term) { return std::pair(c.loops[term.first], -term.first); });
  const auto names_loop = [&](const affine& other) { return other.terms.contains(loop); };
  if (factor != 1 || std::ranges::count_if(c.destination, names_loop) > 1) return;

  const affine solved = 2 * axis(loop) + -1 * expression;
  extents loops = c.loops;
  loops[loop] = c.shape[dimension];
  const bool multiplies_work = volume(loops) > std::max(2 * volume(c.loops), volume(c.shape));
  const bool partitions = expression.terms.size() > 1 && digits({.terms = expression.terms}, c.loops);
  if (multiplies_work || partitions || !(in_range(solved, loops, c.loops[loop]) || is_self_limiting(c, loop)))
    return;

  index_map renamed = identity(loops.size());
  renamed[loop] = solved;
  c.loops = loops;
  c.destination[dimension] = axis(loop);
  for (access& operand : c.operands) operand.index = compose(operand.index, renamed);
}

}  // namespace

function gather_scatters(const function& results) {
  return rewrite(results, [](value, value tensor) {
    if (tensor->kind != op::compute || tensor->combine != combiner::sum || as_transform(tensor))
      return tensor;
    computation changed = definition_of(tensor);
    for (std::size_t dimension = 0; dimension < changed.shape.size(); ++dimension)
      solve_for(changed, dimension);
    return compute(changed);
  });
}

}  // namespace ingot::passes
