#include <array>
#include <atomic>
#include <limits>
#include <thread>

#include "runtime/rows.hpp"
#include "support/allocations.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

bool keeps_denormals() {
  const volatile float smallest_normal = std::numeric_limits<float>::min();
  const volatile float half = smallest_normal / 2;
  return half * 2 == smallest_normal;
}

network<slope> times(float factor) {
  network<slope> net;
  net.set("0.weight", {factor});
  return net;
}

}  // namespace

TEST_CASE("a row may be a list, an array or a vector, of floats or of doubles") {
  network<regressor> net;
  const std::array<float, 2> expected = net({1.f, 2.f, 3.f});
  CHECK(net(std::array{1.f, 2.f, 3.f}) == expected);
  CHECK(net(std::vector{1.f, 2.f, 3.f}) == expected);
  CHECK(net({1, 2.0, 3}) == std::array<double, 2>{expected[0], expected[1]});
  check_refused([&] { net(std::vector{1.f, 2.f}); }, {"2 values", "takes 3"});
}

TEST_CASE("any number of rows gives what each gives alone, at any alignment") {
  network<regressor> net;
  net.set_scaling({.inputs = {{1, 2, 3}, {4, 5, 6}}});
  for (const std::size_t rows : std::array<std::size_t, 5>{0, 1, 7, 301, 9001}) {
    const std::vector<float> storage = noise(3 * rows + 1);
    const auto inputs = std::span(storage).subspan(1);
    std::vector<float> results(2 * rows + 2, -7), alone;
    net.predict(inputs, std::span(results).subspan(1, 2 * rows));
    for (std::size_t row = 0; row < rows; ++row)
      for (const float value : net(inputs.subspan(3 * row, 3))) alone.push_back(value);
    CHECK(relative_error(std::span(results).subspan(1, 2 * rows), alone) < 1e-6);
    CHECK((results.front() == -7 && results.back() == -7));
  }
}

TEST_CASE("a NaN reaches its own row and no other") {
  network<classifier> net;
  std::vector<float> rows = noise(5 * 40);
  rows[5 * 9 + 2] = NAN;
  const std::vector<float> results = predictions(net, rows);
  for (std::size_t i = 0; i < results.size(); ++i) CHECK(std::isnan(results[i]) == (i / 3 == 9));
}

TEST_CASE("running up to a tap and on from it is the whole network") {
  network<regressor> net;
  net.set_scaling({.inputs = {{1}, {2}}, .targets = {{10, 20}, {3, 4}}});
  const std::vector<float> rows = noise(3 * 5000);
  std::vector<float> hidden(17 * 5000), results(2 * 5000);
  net.predict_until("hidden", rows, hidden);
  net.predict_from("hidden", hidden, results);
  CHECK(relative_error(results, predictions(net, rows)) < 1e-6);
  check_refused([&] { net.tap("code"); }, {"'code'", "hidden", "logits"});
}

TEST_CASE("misuse of a network is refused by name") {
  network<regressor> net;
  std::vector<float> results(4);
  check_refused([&] { net.predict(noise(7), results); }, {"7 values", "rows of 3"});
  check_refused([&] { net.predict(noise(9), results); }, {"4 values", "need 6"});
  check_refused([&] { net.get("1.weight"); }, {"'1.weight'", "0.weight, 0.bias, 2.weight, 2.bias"});
  check_refused([&] { net.set("2.bias", {1}); }, {"[2]", "not 1"});
  check_refused([&] { net.set_scaling({.inputs = {{0, 0}, {1, 1}}}); }, {"2 offsets", "has 3"});
  check_refused([&] { net.set_scaling({.inputs = {{0}, {0}}}); }, {"positive"});
  workspace other{network<slope>()};
  check_refused([&] { net({1, 2, 3}, other); }, {"made for slope"});
  check_refused([] { runnable_table(nullptr, "avx512"); }, {"this CPU", "avx512"});

  ingot_table lean = net.table();
  lean.train.run = lean.input_gradient.run = nullptr;
  any_network partial(lean);
  check_refused([&] { fit(partial, curves(9)); }, {"'train'", "KERNELS"});
  check_refused([&] { const differentiator unusable(partial); }, {"'gradient'", "KERNELS"});
}

TEST_CASE("first weights are uniform within PyTorch's bounds, and follow from the seed") {
  const network<wide> net(1);
  const std::vector<float> weights = net.get("0.weight");
  const double bound = 1 / std::sqrt(32.0);
  double sum = 0, squares = 0;
  for (const float weight : weights) {
    sum += weight;
    squares += weight * weight;
  }
  const auto count = static_cast<double>(weights.size());
  CHECK(std::ranges::max(weights) <= static_cast<float>(bound));
  CHECK(std::abs(sum / count) < 0.01 * bound);
  CHECK(std::abs(squares / count * 3 / (bound * bound) - 1) < 0.01);
  CHECK(difference(network<regressor>(1), network<regressor>(1)) == 0);
  CHECK(difference(network<regressor>(1), network<regressor>(2)) > 0.5);
  STATIC_CHECK(sizeof(net) < 512);
}

TEST_CASE("copies are independent, and threads share a const network") {
  network<slope> original = times(2), copy = original;
  const network<slope> shared = original;
  std::atomic<int> wrong = 0;
  const auto feed = [&](network<slope>& own, float x) {
    workspace memory(shared);
    for (int turn = 0; turn < 20'000; ++turn)
      if (own({x})[0] != 2 * x || shared({x}, memory)[0] != 2 * x) ++wrong;
  };
  {
    const std::jthread first([&] { feed(original, 1); }), second([&] { feed(copy, 100); });
  }
  CHECK(wrong == 0);
  copy.set("0.weight", {3});
  CHECK(copy({1.f})[0] == 3);
  CHECK(original({1.f})[0] == 2);
}

TEST_CASE("threads change a prediction by rounding at most") {
  network<wide> net(0, 1);
  net.set_scaling({.inputs = {{1}, {2}}, .targets = {{3}, {4}}});
  for (const std::size_t rows : std::array<std::size_t, 2>{1, 50}) {
    const std::vector<float> inputs = noise(32 * rows);
    net.set_threads(1);
    const std::vector<float> expected = predictions(net, inputs);
    net.set_threads(3);
    CHECK(relative_error(predictions(net, inputs), expected) < 1e-5);
  }
}

TEST_CASE("denormals count as zero inside, and the caller's mode is left alone") {
  network<slope> net = times(1e-40f);
  CHECK(net({1e30f})[0] == 0);
  CHECK(predictions(net, std::vector<float>(100, 1e30f)) == std::vector<float>(100));
  CHECK(keeps_denormals());
  const std::vector<float> zeros(4);
  fit(net, make_dataset(4, zeros, zeros), {.steps = 1, .scale = scale_method::none});
  CHECK(net.get("0.weight")[0] == 0);
  CHECK(keeps_denormals());
}

TEST_CASE("predictions, gradients and training steps allocate nothing") {
  REQUIRE(allocations_in([] { noise(1); }) > 0);
  network<classifier> net;
  const dataset data = largest_of(3, 5, 5000);
  fit(net, data, {.steps = 1});
  net.set_threads(1);
  const std::vector<float> cotangents(3 * 5000, 1);
  std::vector<float> results(3 * 5000), gradients(5 * 5000);
  differentiator gradients_of(net, 1);
  trainer steps(net, {.batch = 5000, .threads = 1});
  CHECK(allocations_in([&] {
          net({1.f, 2.f, 3.f, 4.f, 5.f});
          net({1, 2, 3, 4, 5});
          net.predict(data.inputs.values, results);
          net.predict_until("logits", data.inputs.values, results);
          gradients_of.of_logits(data.inputs.values, cotangents, results, gradients);
          steps.step({data.inputs.values, data.targets.values});
        }) == 0);

  // From the first check to the last: shuffles, steps and validation.
  std::size_t at_first = 0, at_last = 0;
  fit(net, data, {.epochs = 4, .threads = 1, .callback = [&](const progress&) {
                    at_last = allocations();
                    if (at_first == 0) at_first = at_last;
                    return true;
                  }});
  CHECK(at_last == at_first);
}
