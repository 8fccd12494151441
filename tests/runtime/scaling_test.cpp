#include <array>
#include <numeric>

#include "runtime/rows.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

/// Rows of six values that differ in level and size, and by two numbers in shape.
dataset waves(std::size_t rows) {
  const std::vector<float> draws = noise(4 * rows);
  std::vector<float> values;
  for (std::size_t row = 0; row < rows; ++row)
    for (const float time : {0.f, 1.f, 2.f, 3.f, 4.f, 5.f}) {
      const float* draw = &draws[4 * row];
      values.push_back(100 * draw[0] + (20 + 10 * draw[1]) * (std::sin(time) + draw[2] * std::cos(time)));
    }
  return make_dataset(rows, values);
}

/// The gradient in the user's units against central differences.
void check_gradient(any_network& network, std::vector<double> row, double step) {
  const std::size_t width = network.table().output.size;
  std::vector<double> cotangents(width), outputs(width), gradient(row.size());
  std::iota(cotangents.begin(), cotangents.end(), 1);
  differentiator(network).of_outputs(row, cotangents, outputs, gradient);
  const auto total_at = [&](std::vector<double> moved, std::size_t column, double by) {
    moved[column] += by;
    network.predict(moved, outputs);
    return std::inner_product(outputs.begin(), outputs.end(), cotangents.begin(), 0.0);
  };
  std::vector<float> differences(row.size());
  for (std::size_t column = 0; column < row.size(); ++column)
    differences[column] =
        static_cast<float>((total_at(row, column, step) - total_at(row, column, -step)) / (2 * step));
  CHECK(relative_error(std::vector<float>(gradient.begin(), gradient.end()), differences) < 1e-3);
}

}  // namespace

TEST_CASE("scaling is measured on the training rows alone") {
  const std::vector<float> inputs{1, 7, 0, 2, 7, 0, 3, 7, 0, 6, 7, 0, 1e6, 1e6, 1e6};
  const std::vector<float> targets{10, 0, 10, 0, 30, 0, 30, 4, -1e6, -1e6};
  const auto measured = [&](scale_method method) {
    network<regressor> net;
    fit(net, make_dataset(5, inputs, targets),
        {.steps = 1, .scale = method, .validation = 0.2, .validate_on_last_rows = true});
    return net.metadata().scaling;
  };
  CHECK(measured(scale_method::standard) ==
        scaling{.inputs = {{3, 7, 0}, {std::sqrt(3.5), 1, 1}}, .targets = {{20, 1}, {10, std::sqrt(3.0)}}});
  CHECK(measured(scale_method::minmax) ==
        scaling{.inputs = {{1, 7, 0}, {5, 1, 1}}, .targets = {{10, 0}, {20, 4}}});
  CHECK(measured(scale_method::none) == scaling{});
}

TEST_CASE("a mean is shifted and stretched, a sigma only stretched") {
  network<spread> net;
  const auto [mean, sigma] = net({0.5, 0.5, 0.5});
  net.set_scaling({.inputs = {{10}, {2}}, .targets = {{1000}, {4}}});
  CHECK(net({11, 11, 11}) == std::array{1000 + 4 * mean, 4 * sigma});
}

TEST_CASE("a classifier's target is not scaled") {
  network<classifier> net;
  fit(net, largest_of(3, 5, 20), {.steps = 1});
  CHECK(net.metadata().scaling.targets.empty());
  CHECK(net.metadata().scaling.inputs.offsets.size() == 5);
}

TEST_CASE("further training keeps the scaling, unless another is asked for") {
  network<regressor> net;
  fit(net, curves(20, 1), {.steps = 1});
  const scaling first = net.metadata().scaling;
  fit(net, curves(20, 2), {.steps = 1});
  CHECK(net.metadata().scaling == first);
  fit(net, curves(20, 2), {.steps = 1, .scale = scale_method::standard});
  CHECK(net.metadata().scaling != first);
}

TEST_CASE("a column such as 1700000000.25 keeps its differences") {
  std::vector<double> times, later;
  for (int quarter = 0; quarter < 40; ++quarter) {
    times.push_back(1700000000 + 0.25 * quarter);
    later.push_back(1800000000 + 0.5 * quarter);
  }
  network<slope> net;
  fit(net, make_dataset(40, times, later));
  CHECK(std::abs(net({1700000000.25})[0] - 1800000000.5) < 0.01);
}

TEST_CASE("an autoencoder trains on its input, and answers in each row's units") {
  const dataset data = waves(200);
  for (const bool by_row : {false, true})
    for (const scale_method method : {scale_method::standard, scale_method::minmax}) {
      CAPTURE(by_row, method);
      network<autoencoder> net;
      fit(net, data, {.scale = method, .scale_by_row = by_row});
      CHECK(relative_error(predictions(net, data.inputs.values), data.inputs.values) < 0.01);
      check_gradient(net, {3, 19, 12, -4, -15, -9}, 0.05);
    }
}

TEST_CASE("input gradients are in the user's units") {
  network<regressor> net;
  net.set_scaling({.inputs = {{1, 2, 3}, {4, 5, 6}}, .targets = {{100, 200}, {7, 0.5}}});
  check_gradient(net, {2, -1, 5}, 0.05);
  net.set_scaling({.by_row = scale_method::standard});
  check_gradient(net, {2, -1, 5}, 0.02);
}
