#include "passes/one_sample.hpp"

#include <algorithm>

#include "ir/patterns.hpp"

namespace ingot::passes {

using namespace ir;

function share_across_rows(const function& results, const std::set<std::string>& inputs) {
  const auto one_row = [](extents sizes) {
    std::ranges::replace(sizes, batch, extent{1});
    return sizes;
  };
  std::map<value, value> rebuilt;
  for (const value tensor : topological_order(results)) {
    value& next = rebuilt[tensor] = tensor;
    if (tensor->kind == op::input && inputs.contains(tensor->name))
      next = input(tensor->name, one_row(tensor->shape));
    if (tensor->kind == op::stop_gradient) next = stop_gradient(rebuilt.at(tensor->operands[0].source));
    if (tensor->kind != op::compute) continue;

    computation changed = definition_of(tensor);
    for (access& operand : changed.operands) {
      const value before = std::exchange(operand.source, rebuilt.at(operand.source));
      if (has_batch(before) && !has_batch(operand.source)) operand.index[0] = {};
    }
    if (std::ranges::none_of(changed.operands, has_batch, &access::source) && !sums_rows(tensor)) {
      changed.shape = one_row(changed.shape);
      changed.loops = one_row(changed.loops);
    }
    next = compute(changed);
  }
  function shared = results;
  for (named_value& result : shared) result.tensor = rebuilt.at(result.tensor);
  return shared;
}

}  // namespace ingot::passes
