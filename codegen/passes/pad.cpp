#include "passes/pad.hpp"

#include "ir/patterns.hpp"

namespace ingot::passes {

using namespace ir;

function pad_contractions(const function& results) {
  return rewrite(results, [](value, value tensor) {
    if (!is_contraction(tensor)) return tensor;
    computation changed = definition_of(tensor);
    for (access& operand : changed.operands) {
      extents shape = operand.source->shape;
      access inner = {.source = operand.source, .index = identity(shape.size()), .fill = operand.fill};
      for (std::size_t i = 0; i < shape.size(); ++i) {
        if (in_range(operand.index[i], tensor->loops, shape[i])) continue;
        const auto [first, last] = range(operand.index[i], tensor->loops);
        shape[i] = last - first + 1;
        inner.index[i].offset = first;
        operand.index[i].offset -= first;
      }
      operand.source = map(shape, {inner}, argument(0));
    }
    return compute(changed);
  });
}

}  // namespace ingot::passes
