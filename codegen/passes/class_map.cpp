#include "passes/class_map.hpp"

#include <algorithm>
#include <ranges>

#include "ir/linearity.hpp"
#include "ir/patterns.hpp"
#include "passes/differentiate.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

bool has_positions(value tensor) { return has_batch(tensor) && tensor->shape.size() > 2; }

/// 1 at the logit that the input "target" names, or at the largest if that is negative.
value chosen_logit(value logits) {
  const access target = {input("target", {batch, 1}), {axis(0), {}}};
  const access largest = {reduce(combiner::argmax, {batch}, logits->shape, whole(logits)), {axis(0)}};
  const scalar chosen = select(apply(scalar_op::less, {argument(0), literal(0)}), argument(1), argument(0));
  return map(logits->shape, {target, largest, {position(logits->shape[1]), {axis(1)}}},
             select(apply(scalar_op::equal, {argument(2), chosen}), literal(1), literal(0)));
}

}  // namespace

value feature_maps(const model& model) {
  const value logits = model.tap("logits");
  std::vector<value> candidates = topological_order({logits});
  const auto is_convolution = [](value tensor) { return has_positions(tensor) && is_contraction(tensor); };
  if (has_positions(logits) || std::ranges::none_of(candidates, is_convolution)) return {};
  if (const value named = model.tap("maps")) candidates.push_back(named);
  for (const value tensor : std::views::reverse(candidates)) {
    if (has_positions(tensor) && tensor != model.input && separates(tensor, model.input, logits))
      return tensor;
  }
  return {};
}

bool pools_then_weighs(value maps, value logits) {
  const auto pools = [&](value reader) {
    return reader->shape == extents{batch, maps->shape[1]} && reader->operands.size() == 1 &&
           volume(reader->loops) == volume(maps->shape) &&
           loops_at(maps, reader->operands[0].index) == identity(reader->loops.size());
  };
  return dependences(logits, maps).at(logits) == dependence::affine &&
         std::ranges::all_of(readers({{"", logits}}).at(maps), pools);
}

value class_map(value maps, value logits) {
  const value slopes = differentiate(logits, chosen_logit(logits), {maps})[0];
  const value weights = reduce(combiner::sum, {batch, maps->shape[1]}, maps->shape, whole(slopes));
  extents shape = maps->shape;
  index_map destination = identity(shape.size());
  shape.erase(shape.begin() + 1);
  destination.erase(destination.begin() + 1);
  return compute(
      {shape, maps->shape, destination, {whole(maps), {weights, identity(2)}}, argument(0) * argument(1)});
}

}  // namespace ingot::passes
