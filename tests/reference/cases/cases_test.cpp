// Small inputs that libraries often get wrong, through compiled kernels.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <ingot/differentiator.hpp>
#include <ingot/network.hpp>
#include <ingot/trainer.hpp>
#include <limits>
#include <numbers>
#include <numeric>

#include "differentiating.kernels.hpp"
#include "predicting.kernels.hpp"
#include "support/temporary_folder.hpp"
#include "training.kernels.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::WithinAbs;
using floats = std::vector<float>;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// Checks a row alone, and as each row of a batch with an odd tail: the two take different kernels.
void check_prediction(any_network net, const floats& row, const floats& expected, double tolerance = 1e-6) {
  for (const std::size_t rows : {1, 35}) {
    floats inputs;
    for (std::size_t i = 0; i < rows; ++i) inputs.insert(inputs.end(), row.begin(), row.end());
    floats outputs(rows * expected.size());
    net.predict(inputs, outputs);
    bool agrees = true;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const float wanted = expected[i % expected.size()];
      agrees &= std::isnan(wanted) ? std::isnan(outputs[i]) : std::abs(outputs[i] - wanted) <= tolerance;
    }
    CAPTURE(net.table().name, row, expected, outputs);
    CHECK(agrees);
  }
}

any_network with(any_network net, std::initializer_list<std::pair<const char*, floats>> tensors) {
  for (const auto& [key, values] : tensors) net.set(key, values);
  return net;
}

void check_gradient(const any_network& net, const floats& row, const floats& outputs,
                    const floats& gradient) {
  floats found_outputs(row.size());
  floats found_gradient(row.size());
  differentiator(net).of_outputs(row, floats(row.size(), 1), found_outputs, found_gradient);
  CHECK(found_outputs == outputs);
  CHECK(found_gradient == gradient);
}

/// The loss of a dense layer that gives `scores`, whose gradients must be finite.
float loss_at(const any_network& net, const floats& scores, float target) {
  any_network fixed = with(net, {{"0.bias", scores}});
  trainer training(fixed);
  const float loss = training.compute_gradients({.inputs = floats{0}, .targets = floats{target}});
  CHECK(std::ranges::all_of(training.gradients(), [](float slope) { return std::isfinite(slope); }));
  return loss;
}

}  // namespace

TEST_CASE("softmax takes large logits") {
  check_prediction(network<cases::softmax_2>{}, {1000, 1001}, {0.268941F, 0.731059F});
  check_prediction(network<cases::softmax_2>{}, {-1000, -999}, {0.268941F, 0.731059F});
  CHECK_THAT(loss_at(network<cases::classifier>{}, {1000, 1001}, 0), WithinAbs(1.313262, 1e-6));
  CHECK(loss_at(network<cases::classifier>{}, {-1000, 1000}, 0) == 2000);
}

TEST_CASE("softmax ignores the lanes past its width") {
  check_prediction(network<cases::softmax_6>{}, {0, 1, 2, 3, 4, 5},
                   {0.004270F, 0.011606F, 0.031550F, 0.085761F, 0.233122F, 0.633691F});

#define INGOT_NETWORK(width) network<cases::softmax_##width>{},
  const std::vector<any_network> networks{INGOT_EACH_WIDTH(INGOT_NETWORK)};
#undef INGOT_NETWORK
  for (const any_network& net : networks) {
    const std::size_t width = net.table().input.size;
    floats expected(width);
    for (std::size_t i = 0; i < width; ++i) {
      expected[i] = static_cast<float>(std::exp(i) * std::expm1(1) / std::expm1(width));
    }
    // A stray zero would win the maximum of the second row.
    for (const float first : {0.F, -500.F}) {
      floats logits(width);
      std::iota(logits.begin(), logits.end(), first);
      check_prediction(net, logits, expected);
    }
  }
}

TEST_CASE("same padding puts an odd zero last, and counts dilation") {
  check_prediction(with(network<cases::even_kernel>{}, {{"0.weight", {1, 1}}}), {1, 2, 3, 4}, {3, 5, 7, 4});
  check_prediction(with(network<cases::dilated_kernel>{}, {{"0.weight", {1, 1, 1}}}), {1, 2, 3, 4, 5},
                   {4, 6, 9, 6, 8});
}

TEST_CASE("ceil_mode keeps the last window") {
  check_prediction(network<cases::overhanging_pool>{}, {1, 2, 3, 4, 5}, {2, 4, 5});
  check_prediction(network<cases::overhanging_pool>{}, {-1, -2, -3, -4, -5}, {-1, -3, -5});
}

TEST_CASE("flatten puts channels first, whatever the layout inside") {
  check_prediction(
      with(network<cases::flattened>{}, {{"0.weight", {1, 0, 0, 1}}, {"2.weight", {0, 1, 0, 0}}}),
      {1, 2, 3, 4}, {2});
}

TEST_CASE("batch norm is the same once saved and loaded") {
  const any_network net =
      with(network<cases::normalised>{},
           {{"0.running_mean", {1}}, {"0.running_var", {4}}, {"0.weight", {3}}, {"0.bias", {5}}});
  const temporary_folder folder;
  net.save(folder / "weights.safetensors");
  check_prediction(net, {5}, {11}, 1e-4);
  check_prediction(network<cases::normalised>(folder / "weights.safetensors"), {5}, {11}, 1e-4);
}

TEST_CASE("NaN is not swallowed") {
  check_prediction(network<cases::rectified>{}, {nan, -1}, {nan, 0});
  check_prediction(network<cases::overhanging_pool>{}, {1, nan, nan, 1, 2}, {nan, nan, 2});
  check_prediction(network<cases::squashed>{}, {nan, 0}, {nan, 0});
  check_prediction(network<cases::softmax_2>{}, {nan, 0}, {nan, nan});
}

TEST_CASE("the two stable forms do not overflow") {
  check_gradient(network<cases::own_swish>{}, {200, -200}, {200, 0}, {1, 0});
  check_gradient(network<cases::own_softplus>{}, {200, -200}, {200, 0}, {1, 0});
}

TEST_CASE("the branch not taken adds nothing to a gradient") {
  check_gradient(network<cases::own_root>{}, {-1, 4}, {0, 2}, {0, 0.25F});
  check_gradient(network<cases::own_root>{}, {0, 1}, {0, 1}, {0, 0.5F});
}

TEST_CASE("normal_loss takes a sigma, with a floor") {
  CHECK_THAT(loss_at(network<cases::normal>{}, {0, std::log(std::expm1(2.F))}, 1), WithinAbs(0.818147, 2e-6));
  CHECK_THAT(loss_at(network<cases::normal>{}, {3, -200}, 3), WithinAbs(-13.8155, 1e-4));
}

TEST_CASE("mixture_loss survives an outlier and a dead component") {
  const float unit_sigma = std::log(std::expm1(1.F));
  const floats scores{0, -300, 0, 5, unit_sigma, -200};
  const double at_mean = 0.5 * std::log(2 * std::numbers::pi);
  CHECK_THAT(loss_at(network<cases::mixture>{}, scores, 0), WithinAbs(at_mean, 1e-5));
  CHECK_THAT(loss_at(network<cases::mixture>{}, scores, 1000), WithinAbs(at_mean + 500'000, 5));
}

TEST_CASE("dropouts are independent, and keep the mean") {
  any_network net = with(network<cases::dropping>{}, {{"2.weight", {1}}, {"2.bias", {0}}});
  trainer training(net);
  const floats ones(100'000, 1);
  // A value survives with probability q = 0.375 and is divided by it, so its variance is 1 / q - 1.
  const float loss = training.compute_gradients({.inputs = ones, .targets = ones});
  CHECK_THAT(loss, WithinAbs(1 / 0.375 - 1, 0.015));
}

}  // namespace ingot::test
