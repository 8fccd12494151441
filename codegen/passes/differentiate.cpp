#include "passes/differentiate.hpp"

#include <algorithm>

#include "ir/function.hpp"

namespace ingot::passes {

using namespace ir;

std::vector<value> differentiate(value result, value cotangent, const std::vector<value>& targets,
                                 const adjoint_rule& rule) {
  std::vector<value> order = topological_order({result});
  const std::set<value> needed =
      dependents(order, [&](value tensor) { return std::ranges::count(targets, tensor) > 0; });
  std::ranges::reverse(order);

  std::map<value, value> cotangents = {{result, cotangent}};
  for (const value tensor : order) {
    if (!cotangents.contains(tensor)) continue;
    for (int position = 0; position < std::ssize(tensor->operands); ++position) {
      const value source = tensor->operands[position].source;
      const auto share =
          needed.contains(source) ? rule(tensor, position, cotangents.at(tensor)) : std::nullopt;
      if (!share) continue;
      value& total = cotangents[source];
      total = total ? map(source->shape, {whole(total), whole(*share)}, argument(0) + argument(1)) : *share;
    }
  }

  std::vector<value> gradients(targets.size());
  std::ranges::transform(targets, gradients.begin(), [&](value target) {
    return cotangents.contains(target) ? cotangents.at(target) : map(target->shape, {}, literal(0));
  });
  return gradients;
}

}  // namespace ingot::passes
