#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <functional>
#include <ingot/differentiator.hpp>
#include <ingot/network.hpp>
#include <limits>

#include "frontend/read_models.hpp"
#include "functions.kernels.hpp"
#include "ir/interpret.hpp"
#include "passes/differentiate.hpp"
#include "support/seeded.hpp"
#include "support/split.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

using functions::probes;
using row = std::vector<double>;

constexpr std::size_t count = std::size(probes);
constexpr float smooth_points[]{-2.71F, -1.37F, -0.61F, 0.29F, 0.83F, 1.19F, 2.11F, 2.87F};
constexpr float kinks[]{
    -2.5F, -2, -1, -0.5F, 0, 0.5F, 1, 1.5F, 2, 2.5F, std::numeric_limits<float>::quiet_NaN()};

bool agree(double actual, double expected, double tolerance) {
  if (std::isnan(expected)) return std::isnan(actual);
  return actual == expected || std::abs(actual - expected) <= tolerance * std::max(1., std::abs(expected));
}

void check_values(const std::function<row(float)>& values_at) {
  const auto check_at = [&](float x) {
    const row values = values_at(x);
    for (std::size_t i = 0; i < count; ++i) {
      // C++ gives no meaning to NaN as an integer.
      const std::string name = probes[i].name;
      if (std::isnan(x) && (name == "integers" || name.starts_with("std::lround"))) continue;
      const double expected = probes[i].function(x);
      CAPTURE(name, x, values[i], expected);
      CHECK(agree(values[i], expected, 2e-6));
    }
  };
  std::ranges::for_each(smooth_points, check_at);
  std::ranges::for_each(kinks, check_at);
}

void check_slopes(const row& actual, const row& expected, float x, double tolerance) {
  for (std::size_t i = 0; i < count; ++i) {
    if (std::isnan(probes[i].function(x))) continue;
    CAPTURE(probes[i].name, x, actual[i], expected[i]);
    CHECK(agree(actual[i], expected[i], tolerance));
  }
}

class interpreted {
 public:
  [[nodiscard]] row values(double x) const { return run(model_.output, x); }
  [[nodiscard]] row slopes(double x) const { return run(slopes_, x); }

 private:
  static row run(ir::value result, double x) {
    return ir::interpret(result, {.inputs = {{"input", row(count, x)}}});
  }

  ir::model model_ = read_models(tests_folder / "frontend/functions.hpp").models.at("functions::all");
  ir::value slopes_ = passes::differentiate(model_.output, ir::map(model_.output->shape, {}, ir::literal(1)),
                                            {model_.input})[0];
};

}  // namespace

TEST_CASE("a function that is read means what C++ says") {
  const interpreted read;
  check_values([&](float x) { return read.values(x); });
  for (const float x : smooth_points) {
    constexpr double step = 1e-6;
    row differences = read.values(x + step);
    std::ranges::transform(differences, read.values(x - step), differences.begin(),
                           [](double above, double below) { return (above - below) / (2 * step); });
    check_slopes(read.slopes(x), differences, x, 1e-6);
  }
}

TEST_CASE("a function that is compiled means what C++ says") {
  differentiator compiled{network<functions::all>{}};
  row values(count);
  row slopes(count);
  const auto run = [&](float x) {
    compiled.of_outputs(row(count, x), row(count, 1), values, slopes);
    return values;
  };
  check_values(run);

  const interpreted read;
  for (const float x : smooth_points) {
    run(x);
    check_slopes(slopes, read.slopes(x), x, 1e-5);
  }
}

TEST_CASE("a compiled function's value does not depend on the other lanes") {
  constexpr std::size_t rows = 1000;
  auto random = seeded(1);
  std::normal_distribution<float> draw(0, 3);
  std::vector<float> inputs(rows * count);
  std::ranges::generate(inputs, [&] { return draw(random); });
  std::vector<float> values(inputs.size());
  std::vector<float> slopes(inputs.size());
  differentiator(network<functions::all>{}).of_outputs(inputs, inputs, values, slopes);

  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& [name, function] = probes[i % count];
    if (agree(values[i], function(inputs[i]), 1e-5)) continue;
    FAIL_CHECK(name << " at " << inputs[i] << " is " << values[i] << ", not " << function(inputs[i]));
  }
}

TEST_CASE("each unsupported construct is one short diagnostic at its line") {
  const auto header = tests_folder / "frontend/refusals.hpp";
  const auto messages = split(refusal_of(header, {"-ferror-limit=0"}), header.string() + ":");
  const auto lines = split(contents_of(header), "\n");

  std::size_t next = 1;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const auto parts = split(lines[line], "  // refused: ");
    if (parts.size() == 1) continue;
    REQUIRE(next < messages.size());
    const std::string& message = messages[next++];
    CAPTURE(lines[line], message);
    REQUIRE(message.starts_with(std::to_string(line + 1) + ":"));
    CHECK(split(message, "\n")[0].find(parts[1]) != std::string::npos);
    CHECK(message.size() < 500);
  }
  CHECK(next > 1);
  CHECK(next == messages.size());
}

}  // namespace ingot::test
