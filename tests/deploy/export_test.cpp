// Exported code against the runtime, from the same weights.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <cstring>
#include <ingot/runtime.hpp>
#include <memory>

#include "autoencoder.h"
#include "classifier.h"
#include "deploy/embedded_model.hpp"
#include "models.kernels.hpp"
#include "portable.h"

namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinRel;

const std::filesystem::path weights_folder = WEIGHTS_FOLDER;

/// Rows within a few spreads of the network's offsets.
template <class Real>
std::vector<Real> rows_for(const nn::any_network& net, std::size_t count) {
  std::vector<float> scaled(count * net.table().input.size);
  for (std::size_t i = 0; i < scaled.size(); ++i)
    scaled[i] = 1.5F * std::sin(static_cast<float>(i * i % 1009));
  std::vector<Real> rows(scaled.size());
  for (std::size_t at = 0; at < rows.size(); at += net.table().input.size)
    to_user_units(net.scaling().inputs, &scaled[at], &rows[at], net.table().input.size);
  return rows;
}

/// Compares each column on its own scale, as outputs and inputs have different units.
template <class Real>
void check_close(const std::vector<Real>& actual, const std::vector<Real>& expected, std::size_t width,
                 double tolerance) {
  for (std::size_t column = 0; column < width; ++column) {
    double largest = 0;
    for (std::size_t at = column; at < expected.size(); at += width)
      largest = std::max<double>(largest, std::abs(expected[at]));
    std::size_t wrong = 0;
    for (std::size_t at = column; at < expected.size(); at += width)
      wrong += std::abs(actual[at] - expected[at]) <= tolerance * largest ? 0 : 1;
    CAPTURE(column);
    CHECK(wrong == 0);
  }
}

template <class Real, class Workspace>
using predict_function = const char* (*)(const Real*, std::size_t, Real*, Workspace*);
template <class Real, class Workspace>
using jacobian_function = const char* (*)(const Real*, Real*, Real*, Workspace*);

template <class Real, class Workspace>
void check_export(nn::any_network net, predict_function<Real, Workspace> predict,
                  jacobian_function<Real, Workspace> jacobian, double tolerance) {
  // At an odd address, and full of NaN.
  struct surroundings {
    unsigned char before;
    Workspace workspace;
    std::array<unsigned char, 256> after;
  };
  const auto memory = std::make_unique<surroundings>();
  std::memset(memory.get(), 0xff, sizeof(surroundings));

  const std::size_t in = net.table().input.size, out = net.table().output.size;
  for (const std::size_t count : {0, 1, 7, 301}) {
    CAPTURE(count);
    const std::vector<Real> rows = rows_for<Real>(net, count);
    std::vector<Real> actual(count * out), expected(count * out);
    net.predict(rows, expected);
    REQUIRE(predict(rows.data(), count, actual.data(), &memory->workspace) == nullptr);
    check_close(actual, expected, out, tolerance);
  }

  constexpr std::size_t count = 20;
  const std::vector<Real> rows = rows_for<Real>(net, count);
  std::vector<Real> outputs(count * out), slopes(count * out * in), true_outputs = outputs,
                                                                    true_slopes = slopes;
  nn::linearizer reference(net);
  for (std::size_t row = 0; row < count; ++row) {
    reference(std::span(rows).subspan(row * in, in), std::span(true_outputs).subspan(row * out, out),
              std::span(true_slopes).subspan(row * out * in, out * in));
    REQUIRE(jacobian(&rows[row * in], &outputs[row * out], &slopes[row * out * in], &memory->workspace) ==
            nullptr);
  }
  check_close(outputs, true_outputs, out, tolerance);
  check_close(slopes, true_slopes, net.table().input.rank == 1 ? out * in : 1, tolerance);
  CHECK(memory->before == 0xff);
  CHECK(std::ranges::count(memory->after, 0xff) == std::ssize(memory->after));
}

}  // namespace

TEST_CASE("an export scales inputs and outputs as the runtime does") {
  const nn::network<spread> net(weights_folder / "spread.safetensors");
  check_export(net, portable_predict, portable_jacobian, 1e-5);
  check_export(net, portable_predict_double, portable_jacobian_double, 1e-5);
}

TEST_CASE("an export holds prepared values and calibrates probabilities") {
  const nn::network<digits> net(weights_folder / "digits.safetensors");
  REQUIRE(net.table().for_prediction.size > 0);
  REQUIRE(net.metadata().calibration.view().changes_probabilities());
  check_export(net, classifier_predict, classifier_jacobian, 1e-4);
}

TEST_CASE("an export scales by row") {
  check_export(nn::network<echo>(weights_folder / "echo.safetensors"), autoencoder_predict_double,
               autoencoder_jacobian_double, 1e-5);
}

TEST_CASE("an export gives the runtime's intervals") {
  const nn::network<spread> net(weights_folder / "spread.safetensors");
  constexpr std::size_t count = 100;
  std::vector<double> rows = rows_for<double>(net, count);
  rows[1] = 41;  // out of range
  std::vector<portable_interval> intervals(count * PORTABLE_TARGETS);
  portable_workspace workspace;
  REQUIRE(portable_intervals_double(rows.data(), count, 0.9, intervals.data(), &workspace) == nullptr);

  nn::predictor reference(net);
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    const std::span<const double> row(&rows[i / PORTABLE_TARGETS * PORTABLE_INPUTS], PORTABLE_INPUTS);
    const nn::prediction_interval expected = reference(row).interval(0.9, i % PORTABLE_TARGETS);
    CHECK(std::abs(intervals[i].low - expected.low) <= 1e-5 * expected.width());
    CHECK(std::abs(intervals[i].high - expected.high) <= 1e-5 * expected.width());
    CHECK((intervals[i].in_range != 0) == (i >= PORTABLE_TARGETS));
  }

  for (const auto& [level, cause] : {std::pair{0.99, "too few rows"}, std::pair{90., "between 0 and 1"}}) {
    const char* fault = portable_intervals_double(rows.data(), 1, level, intervals.data(), &workspace);
    REQUIRE(fault != nullptr);
    CHECK_THAT(fault, ContainsSubstring(cause));
    CHECK(std::isinf(intervals[1].high));
  }
}

TEST_CASE("weights that are compiled in answer as the file does") {
  nn::network<boxed> net(weights_folder / "boxed.safetensors");
  const std::vector row = {0.5, -2.};
  const std::array black_box = {11.};
  const nn::test::embedded_answers answers = nn::test::ask_embedded(row, black_box[0], 0.8);

  std::array<double, 1> sigma{};
  std::array<double, 2> slopes{};
  nn::linearizer{net}(row, sigma, slopes);
  const nn::prediction_interval interval = nn::predictor(net)(row, black_box).interval(0.8);
  CHECK_THAT(answers.sigma, WithinRel(sigma[0], 1e-5));
  CHECK_THAT(answers.sigma_of_floats, WithinRel(sigma[0], 1e-5));
  CHECK_THAT(answers.low, WithinRel(interval.low, 1e-5));
  CHECK_THAT(answers.high, WithinRel(interval.high, 1e-5));
  CHECK_THAT(answers.first_slope, WithinRel(slopes[0], 1e-5));
  CHECK_THAT(answers.second_slope, WithinRel(slopes[1], 1e-5));

  CHECK_THROWS_WITH(nn::test::ask_embedded(std::vector{1., 2., 3.}, 0, 0.8),
                    ContainsSubstring("row's length"));
  CHECK_THROWS_WITH(nn::test::ask_embedded(row, 0, 0.99), ContainsSubstring("too few rows"));
}
