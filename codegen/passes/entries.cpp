#include "passes/entries.hpp"

#include <algorithm>

#include "passes/differentiate.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

/// The network from `tap` on, unless some path goes round it.
std::optional<function> rest_of(const model& model, value tap) {
  const value cut = input("tap", tap->shape);
  const function rest = substitute({{"output", model.output}}, {{tap, cut}});
  if (readers(rest).contains(model.input)) return {};
  return substitute(rest, {{cut, input("input", tap->shape)}});
}

function training(const objective& loss) {
  function results = {{"loss", loss.training}};
  for (const auto& [key, tensor] : loss.statistics) results.push_back({"statistics/" + key, tensor});
  return results;
}

bool is_trained(const model& model, value leaf) {
  return leaf->kind == op::parameter &&
         std::ranges::find(model.tensors, leaf->name, &stored_tensor::key)->kind == INGOT_TRAINED;
}

}  // namespace

std::vector<entry> entries_of(const model& model, const std::set<kernel_group>& groups) {
  using enum kernel_group;
  std::vector<entry> entries;
  if (model.loss) {
    entries.push_back({"train", train, training(*model.loss), gradient_of::parameters});
    entries.push_back({"evaluate", train, {{"loss", model.loss->evaluation}}});
  }
  entries.push_back(
      {.name = "predict", .group = predict, .forward = {{"output", model.output}}, .for_one_row = true});
  entries.push_back({"input_gradient", gradient, {{"output", model.output}}, gradient_of::input});
  for (const auto& [name, tensor] : model.taps) {
    const bool is_output = tensor == model.output;  // and so shares the kernel `predict`
    entries.push_back({.name = "until/" + name,
                       .group = predict,
                       .forward = {{"output", tensor}},
                       .for_one_row = is_output});
    if (const auto rest = rest_of(model, tensor)) entries.push_back({"from/" + name, predict, *rest});
    if (name == "logits")
      entries.push_back({"logit_gradient", gradient, {{"output", tensor}}, gradient_of::input});
  }
  std::erase_if(entries, [&](const entry& candidate) { return !groups.contains(candidate.group); });
  return entries;
}

function with_gradients(const function& forward, gradient_of gradient, const model& model) {
  if (gradient == gradient_of::nothing) return forward;
  const bool of_input = gradient == gradient_of::input;
  std::vector<value> targets = topological_order(forward);
  std::erase_if(targets, [&](value tensor) {
    return of_input ? tensor->kind != op::input || tensor->name != "input" : !is_trained(model, tensor);
  });
  if (of_input && targets.empty()) targets.push_back(model.input);

  const value result = forward.front().tensor;
  const auto gradients =
      differentiate(result, of_input ? input("cotangent", result->shape) : constant(1), targets);
  function results = forward;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    results.push_back({of_input ? "gradient" : "gradient/" + targets[i]->name, gradients[i]});
  }
  return results;
}

}  // namespace ingot::passes
