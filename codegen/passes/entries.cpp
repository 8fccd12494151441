#include "passes/entries.hpp"

#include <algorithm>

#include "passes/class_map.hpp"
#include "passes/deeplift.hpp"
#include "passes/one_sample.hpp"
#include "passes/path_gradient.hpp"

namespace ingot::passes {
namespace {

using namespace ir;
using enum kernel_group;

void add_training(const objective& loss, std::vector<entry>& entries) {
  function results = {{"loss", loss.training}};
  for (const auto& [key, tensor] : loss.statistics) results.push_back({"statistics/" + key, tensor});
  entries.push_back({"train", train, results, gradient_of::parameters});
  entries.push_back({"evaluate", train, {{"loss", loss.evaluation}}});
}

void add_prediction(const model& model, std::vector<entry>& entries) {
  const function all = {{"output", model.output}};
  entries.push_back({.name = "predict", .group = predict, .forward = all, .for_one_row = true});
  for (const auto& [name, tensor] : model.taps) {
    entries.push_back({"until/" + name, predict, {{"output", tensor}}});
    if (separates(tensor, model.input, model.output))
      entries.push_back(
          {"from/" + name, predict, substitute(all, {{tensor, input("input", tensor->shape)}})});
  }
}

void add_explanation(const model& model, std::vector<entry>& entries) {
  const value logits = model.tap("logits");
  const function to_logits = {{"output", logits}};
  entries.push_back({"path_gradient", gradient, to_logits, gradient_of::path});
  if (has_deeplift_rules(logits, model.input))
    entries.push_back({"deeplift", gradient, to_logits, gradient_of::deeplift});
  if (const value maps = feature_maps(model)) {
    entries.push_back({"class_map", predict, {{"output", logits}, {"maps", maps}}, gradient_of::maps, true});
    if (model.input->shape.size() == maps->shape.size())
      entries.push_back({.name = "revise", .group = predict, .forward = to_logits, .revises = true});
  } else {
    entries.push_back({"jacobian", gradient, {{"output", model.output}}, gradient_of::one_input});
  }
}

function with_parameter_gradients(function results, const model& model) {
  std::vector<value> targets = topological_order(results);
  std::erase_if(targets, [&](value leaf) {
    return leaf->kind != op::parameter ||
           std::ranges::find(model.tensors, leaf->name, &stored_tensor::key)->kind != INGOT_TRAINED;
  });
  const auto gradients = differentiate(results.front().tensor, constant(1), targets);
  for (std::size_t i = 0; i < targets.size(); ++i)
    results.push_back({"gradient/" + targets[i]->name, gradients[i]});
  return results;
}

/// Passes may have changed its shape, or found that the result ignores it.
value input_of(value result, const model& model) {
  const std::vector<value> order = topological_order({result});
  const auto found = std::ranges::find(order, op::input, [](value tensor) { return tensor->kind; });
  return found == order.end() ? model.input : *found;
}

}  // namespace

std::vector<entry> entries_of(const model& model, const std::set<kernel_group>& groups) {
  const bool explains = groups.contains(explain);
  std::vector<entry> entries;
  if (model.loss && groups.contains(train)) add_training(*model.loss, entries);
  if (explains || groups.contains(predict)) add_prediction(model, entries);
  if (explains || groups.contains(gradient)) {
    entries.push_back({"input_gradient", gradient, {{"output", model.output}}, gradient_of::input});
    entries.push_back({"logit_gradient", gradient, {{"output", model.tap("logits")}}, gradient_of::input});
  }
  if (explains) add_explanation(model, entries);
  return entries;
}

function with_gradients(const function& forward, gradient_of gradient, const model& model) {
  if (gradient == gradient_of::nothing) return forward;
  if (gradient == gradient_of::parameters) return with_parameter_gradients(forward, model);
  const named_value& output = forward.front();
  const value result = output.tensor;
  const value source = input_of(result, model);
  const value cotangent = input("cotangent", result->shape);
  switch (gradient) {
    case gradient_of::path: return {{"gradient", path_gradient(result, source)}};
    case gradient_of::maps: return {output, {"gradient", class_map(forward.back().tensor, result)}};
    case gradient_of::deeplift:
      return {
          output,
          {"gradient", deeplift_multipliers(result, cotangent, source, input("baseline", source->shape))}};
    default: break;
  }
  const function both = {output, {"gradient", differentiate(result, cotangent, {source})[0]}};
  return gradient == gradient_of::input ? both : share_across_rows(both, {"input"});
}

}  // namespace ingot::passes
