#include "codegen/trial.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace ingot::test {
namespace {

using namespace ir;

/// The two sides of each comparison, subtracted, and how far each point of a maximum falls short of it.
function margins(const model& model) {
  std::vector<value> roots = {model.output};
  if (model.loss) roots.push_back(model.loss->training);
  function found;
  for (const value tensor : topological_order(roots)) {
    if (tensor->kind != op::compute) continue;
    computation points = definition_of(tensor);
    std::vector<scalar> gaps;
    for (const scalar part : subexpressions({&tensor->body, 1})) {
      if (part->op == scalar_op::abs) gaps.push_back(part->operands[0]);
      if (part->op == scalar_op::less || part->op == scalar_op::less_equal)
        gaps.push_back(part->operands[0] - part->operands[1]);
    }
    if (tensor->combine == combiner::max) {
      gaps.push_back(tensor->body - argument(static_cast<int>(points.operands.size())));
      points.operands.push_back({tensor, tensor->destination});
    }
    for (const scalar gap : gaps)
      found.push_back({std::to_string(found.size()), map(points.loops, points.operands, gap)});
  }
  return found;
}

bindings draw(const model& model, extent rows, std::mt19937& random) {
  bindings bound{.rows = rows, .seed = random()};
  for (const auto& [key, shape, kind, low, high] : model.tensors) {
    const double spread = low == high ? 0.4 : 0;
    bound.parameters[key] = uniform_values(random, volume(shape), 2 * low - spread, 2 * high + spread);
  }
  bound.inputs["input"] = uniform_values(random, volume(model.input->shape, rows), -1, 1);
  bound.inputs["cotangent"] = uniform_values(random, volume(model.output->shape, rows), -1, 1);
  if (!model.loss) return bound;
  std::vector<double>& target = bound.inputs["target"];
  target = uniform_values(random, rows * model.loss->target_size, 0, 1);
  if (model.head.kind == INGOT_HEAD_SOFTMAX || model.head.kind == INGOT_HEAD_CONCENTRATION) {
    for (double& label : target) label = std::floor(label * 0.999 * static_cast<double>(model.head.targets));
  }
  bound.inputs["black_box"] = uniform_values(random, rows * model.loss->black_box_size, 0, 1);
  return bound;
}

}  // namespace

bindings draw_trial(const model& model, extent rows, double margin) {
  const function gaps = margins(model);
  // Below this, a gap is float64's rounding of a tie.
  const auto is_close = [&](double gap) { return std::abs(gap) > 1e-13 && std::abs(gap) < margin; };
  const auto has_close = [&](const auto& entry) { return std::ranges::any_of(entry.second, is_close); };
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    bindings bound = draw(model, rows, random);
    if (std::ranges::none_of(interpret(gaps, bound), has_close)) return bound;
  }
  throw std::runtime_error("every trial of " + model.name + " lies on a kink");
}

}  // namespace ingot::test
