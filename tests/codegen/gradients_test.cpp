// Differentiation against finite differences, in the interpreter.
#include <catch2/catch_test_macros.hpp>
#include <numeric>

#include "codegen/drawn.hpp"
#include "codegen/trial.hpp"
#include "codegen/values.hpp"
#include "passes/differentiate.hpp"
#include "support/seeded.hpp"

namespace {

using namespace ingot;
using namespace ingot::ir;

/// Compares the slope of the scalar `result` along a random direction of each of its leaves.
void check_gradients(value result, const std::vector<value>& leaves, const bindings& bound) {
  constexpr double step = 1e-7;
  const std::vector<value> gradients = passes::differentiate(result, constant(1), leaves);
  std::mt19937 random = test::seeded(0);
  std::vector<double> derived;
  std::vector<double> differenced;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    const std::vector<double> gradient = interpret(gradients[i], bound);
    const std::vector<double> direction = test::uniform_values(random, std::ssize(gradient), -1, 1);
    const auto moved_by = [&](double distance) {
      bindings moved = bound;
      auto& values = (leaves[i]->kind == op::input ? moved.inputs : moved.parameters).at(leaves[i]->name);
      for (std::size_t k = 0; k < values.size(); ++k) values[k] += distance * direction[k];
      return interpret(result, moved).at(0);
    };
    derived.push_back(std::inner_product(gradient.begin(), gradient.end(), direction.begin(), 0.));
    differenced.push_back((moved_by(step) - moved_by(-step)) / (2 * step));
  }
  CAPTURE(derived, differenced);
  CHECK(test::relative_error(derived, differenced) <= 1e-6);
}

/// The axes of a tensor of images.
const affine row = axis(0), channel = axis(1), y = axis(2), x = axis(3);

/// 3 × 3, with a stride of 2 and a padding of 1.
value convolution(value images, value weights) {
  const extents shape = {batch, weights->shape[0], divide_up(images->shape[2], 2),
                         divide_up(images->shape[3], 2)};
  const affine from = axis(4), down = axis(5), across = axis(6);
  return contract(shape, {batch, shape[1], shape[2], shape[3], images->shape[1], 3, 3},
                  {images, {row, from, 2 * y + down + -1, 2 * x + across + -1}},
                  {weights, {channel, from, down, across}});
}

value channel_means(value images) {
  const extents& shape = images->shape;
  const auto positions = static_cast<double>(shape[2] * shape[3]);
  return compute({.shape = {shape[1]},
                  .loops = shape,
                  .destination = {channel},
                  .operands = {whole(images), {row_count(), {}}},
                  .body = argument(0) / (argument(1) * literal(positions))});
}

value batch_norm(value images, value scales) {
  const extents& shape = images->shape;
  const value centred =
      map(shape, {whole(images), {channel_means(images), {channel}}}, argument(0) - argument(1));
  const value variances = channel_means(map(shape, {whole(centred)}, argument(0) * argument(0)));
  return map(shape, {whole(centred), {variances, {channel}}, {scales, {channel}}},
             argument(0) / apply(scalar_op::sqrt, {argument(1) + literal(1e-5)}) * argument(2));
}

/// 3 × 3 windows that overlap and overhang, and keep the shape.
value max_pool(value images) {
  const extents& shape = images->shape;
  return reduce(
      combiner::max, shape, {batch, shape[1], shape[2], shape[3], 3, 3},
      {images, {row, channel, y + axis(4) + -1, x + axis(5) + -1}, -std::numeric_limits<double>::infinity()});
}

}  // namespace

TEST_CASE("a residual block built from the primitives passes finite differences") {
  const std::vector<value> leaves = {input("input", {batch, 2, 7, 6}), parameter("weights", {3, 2, 3, 3}),
                                     parameter("scales", {3})};
  const value normalised = batch_norm(convolution(leaves[0], leaves[1]), leaves[2]);
  const value waves = map(normalised->shape, {whole(normalised), whole(max_pool(normalised))},
                          apply(scalar_op::sin, {argument(0) + argument(1)}));

  std::mt19937 random = test::seeded(1);
  bindings bound{.rows = 3};
  for (const value leaf : leaves) {
    (leaf->kind == op::input ? bound.inputs : bound.parameters)[leaf->name] =
        test::uniform_values(random, volume(leaf->shape, bound.rows), -1, 1);
  }
  check_gradients(ir::reduce(combiner::sum, {}, waves->shape, whole(waves)), leaves, bound);
}

TEST_CASE("the losses of random networks pass finite differences") {
  for (const test::drawn_network& network : test::drawn_networks()) {
    const model& drawn = network.model;
    if (!drawn.loss) continue;
    std::vector<value> leaves = {drawn.input};
    for (const stored_tensor& tensor : drawn.tensors) {
      if (tensor.kind == INGOT_TRAINED) leaves.push_back(parameter(tensor.key, tensor.shape));
    }
    CAPTURE(drawn.name);
    check_gradients(drawn.loss->training, leaves, test::draw_trial(drawn, 3, 1e-5));
  }
}
