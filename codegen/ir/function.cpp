#include "ir/function.hpp"

#include <algorithm>

namespace ingot::ir {

std::vector<value> topological_order(const std::vector<value>& roots) {
  std::vector<value> order;
  std::set<value> seen;
  const std::function<void(value)> visit = [&](value tensor) {
    if (!seen.insert(tensor).second) return;
    for (const access& operand : tensor->operands) visit(operand.source);
    order.push_back(tensor);
  };
  std::ranges::for_each(roots, visit);
  return order;
}

std::vector<value> topological_order(const function& results) {
  std::vector<value> roots(results.size());
  std::ranges::transform(results, roots.begin(), &named_value::tensor);
  return topological_order(roots);
}

std::map<value, std::vector<value>> readers(const function& results) {
  std::map<value, std::vector<value>> found;
  for (const value tensor : topological_order(results)) {
    found.try_emplace(tensor);
    for (const access& operand : tensor->operands) {
      std::vector<value>& list = found[operand.source];
      if (list.empty() || list.back() != tensor) list.push_back(tensor);
    }
  }
  return found;
}

bool returns(const function& results, value tensor) {
  return std::ranges::count(results, tensor, &named_value::tensor) > 0;
}

std::set<value> dependents(const std::vector<value>& order, const std::function<bool(value)>& is_source) {
  std::set<value> found;
  const auto is_found = [&](const access& operand) { return found.contains(operand.source); };
  for (const value tensor : order) {
    if (is_source(tensor) || std::ranges::any_of(tensor->operands, is_found)) found.insert(tensor);
  }
  return found;
}

bool separates(value cut, value source, value result) {
  return !readers(substitute({{"", result}}, {{cut, input("cut", cut->shape)}})).contains(source);
}

value with_sources(value tensor, const std::function<value(value)>& source_for) {
  if (tensor->kind == op::stop_gradient) return stop_gradient(source_for(tensor->operands[0].source));
  if (tensor->kind != op::compute) return tensor;
  computation changed = definition_of(tensor);
  for (access& operand : changed.operands) operand.source = source_for(operand.source);
  return changed.operands == tensor->operands ? tensor : compute(std::move(changed));
}

function rewrite(const function& results, const std::function<value(value, value)>& rule) {
  std::map<value, value> rebuilt;
  for (const value tensor : topological_order(results)) {
    rebuilt[tensor] = rule(tensor, with_sources(tensor, [&](value source) { return rebuilt.at(source); }));
  }
  function changed = results;
  for (named_value& result : changed) result.tensor = rebuilt.at(result.tensor);
  return changed;
}

function substitute(const function& results, const std::map<value, value>& replacements) {
  return rewrite(results, [&](value original, value rebuilt) {
    const auto found = replacements.find(original);
    return found == replacements.end() ? rebuilt : found->second;
  });
}

}  // namespace ingot::ir
