#include <algorithm>
#include <array>
#include <catch2/generators/catch_generators.hpp>
#include <ingot/data/safetensors.hpp>
#include <numeric>

#include "points.hpp"

using namespace ingot;
using namespace ingot::test;
using Catch::Approx;

namespace {

std::vector<double> recorded(const std::string& key) {
  return safetensors_reader(RECORDED).values<double>(key);
}

/// One of record.py's cases.
struct recorded_case {
  std::string name;
  ingot_head head;
  std::size_t members = 1;
  std::vector<double> outputs = recorded(name + ".outputs"), box = recorded(name + ".box");

  std::vector<double> operator[](const std::string& key) const { return recorded(name + "." + key); }
  row_outputs row() const {
    return {head, outputs.data(), members, outputs.size() / members, box.empty() ? nullptr : box.data()};
  }
  distribution last_target() const { return distribution(row(), head.targets - 1); }
};

std::vector<recorded_case> all_cases() {
  static const std::vector<double> knots = recorded("knots");
  return {{"normal", {INGOT_HEAD_NORMAL, 2, 1, nullptr}},
          {"sigma", {INGOT_HEAD_SIGMA, 1, 1, nullptr}},
          {"normal_ensemble", {INGOT_HEAD_NORMAL, 1, 1, nullptr}, 3},
          {"mixture", {INGOT_HEAD_MIXTURE, 2, 3, nullptr}},
          {"laplace_round_box", {INGOT_HEAD_LAPLACE_MIXTURE, 1, 2, nullptr}},
          {"quantile_ensemble", {INGOT_HEAD_QUANTILES, 1, knots.size(), knots.data()}, 2},
          {"dirichlet", {INGOT_HEAD_CONCENTRATION, 3, 1, nullptr}},
          {"dirichlet_ensemble", {INGOT_HEAD_CONCENTRATION, 2, 1, nullptr}, 2}};
}

Approx closely(double value) { return Approx(value).epsilon(1e-8).margin(1e-12); }

}  // namespace

TEST_CASE("every distribution agrees with SciPy") {
  const std::vector<double> levels = recorded("levels");
  for (const recorded_case& each : all_cases()) {
    CAPTURE(each.name);
    const distribution y = each.last_target();
    CHECK(y.mean() == closely(each["moments"][0]));
    CHECK(y.variance() == closely(each["moments"][1]));
    for (std::size_t i = 0; i < levels.size(); ++i)
      CHECK(y.quantile(levels[i]) == closely(each["quantiles"][i]));
    const std::vector<double> points = each["points"];
    for (std::size_t i = 0; i < points.size(); ++i) {
      CHECK(y.cumulative(points[i]) == closely(each["cumulative"][i]));
      CHECK(y.density(points[i]) == closely(each["density"][i]));
      if (each.head.kind != INGOT_HEAD_CONCENTRATION)
        CHECK(crps(y, points[i]) == Approx(each["crps"][i]).epsilon(1e-5));
    }
  }
}

TEST_CASE("a normal tail is right a thousand sigmas out") {
  const std::array outputs{0.0, 1.0};
  const distribution y({{INGOT_HEAD_NORMAL, 1, 1, nullptr}, outputs.data()});
  const std::vector<double> points = recorded("far"), expected = recorded("far.log_tail");
  for (std::size_t i = 0; i < points.size(); ++i) {
    CHECK(y.log_tail(points[i], 1) == Approx(expected[i]).epsilon(1e-12));
    CHECK(y.tail_start(-expected[i], -1) == near(-points[i], 1e-9));
  }
}

TEST_CASE("samples follow the distribution, alone or with the other targets") {
  constexpr std::size_t count = 4000;
  auto engine = seeded(1);
  const bool together = GENERATE(false, true);
  for (const recorded_case& each : all_cases()) {
    CAPTURE(each.name, together);
    const distribution y = each.last_target();
    std::vector<double> places, targets(each.head.targets);
    for (std::size_t i = 0; i < count; ++i) {
      if (together) sample(prediction{.outputs = each.row()}, engine, targets);
      places.push_back(y.cumulative(together ? targets.back() : sample(y, engine)));
    }
    std::ranges::sort(places);
    double distance = 0;  // Kolmogorov's, which passes 0.036 once in 10,000 trials
    for (std::size_t i = 0; i < count; ++i)
      distance = std::max(distance, std::abs(places[i] - (static_cast<double>(i) + 0.5) / count));
    CHECK(distance < 0.036);
    if (together && each.head.kind == INGOT_HEAD_CONCENTRATION)
      CHECK(std::accumulate(targets.begin(), targets.end(), 0.0) == near(1, 1e-12));
  }
}

TEST_CASE("a joint sample takes all its targets from one component") {
  const std::array outputs{0.5, 0.5, -5.0, -5.0, 5.0, 5.0, 0.1, 0.1, 0.1, 0.1};
  auto engine = seeded(2);
  std::array<double, 2> targets{};
  for (int draw = 0; draw < 50; ++draw) {
    sample(prediction{.outputs = {{INGOT_HEAD_MIXTURE, 2, 2, nullptr}, outputs.data()}}, engine, targets);
    CHECK(targets[0] * targets[1] > 0);
  }
}

TEST_CASE("an ensemble's variance is its members' noise plus their disagreement") {
  const std::array outputs{1.0, 2.0, 3.0, 4.0};
  const distribution y({{INGOT_HEAD_NORMAL, 1, 1, nullptr}, outputs.data(), 2, 2});
  CHECK(y.noise_variance() == 10);
  CHECK(y.model_variance() == 1);
}

TEST_CASE("the density takes a sigma, not a variance") {
  const std::array outputs{0.0, 2.0};
  const distribution y({{INGOT_HEAD_NORMAL, 1, 1, nullptr}, outputs.data()});
  CHECK(-y.log_density(1) - std::log(2 * std::numbers::pi) / 2 == near(0.818147, 1e-6));
}

TEST_CASE("degenerate outputs give sensible answers") {
  SECTION("a dead component far away changes nothing") {
    const std::array outputs{1.0, 0.0, 3.0, 1e6, 2.0, 1e-6};
    const distribution y({{INGOT_HEAD_MIXTURE, 1, 2, nullptr}, outputs.data()});
    CHECK(y.mean() == 3);
    CHECK(y.sigma() == 2);
    CHECK(y.quantile(0.975) == near(3 + 2 * 1.959964, 1e-5));
    CHECK(std::isfinite(y.log_density(1e6)));
  }
  SECTION("weights that sum to 1 only as floats do not move a mean near 1e9") {
    const std::array<double, 9> outputs{0.1f, 0.2f, 0.7f, 1e9, 1e9, 1e9, 1, 1, 1};
    const distribution y({{INGOT_HEAD_MIXTURE, 1, 3, nullptr}, outputs.data()});
    CHECK(y.mean() == 1e9);
    CHECK(y.sigma() == near(1, 1e-9));
  }
  SECTION("quantiles that coincide") {
    const std::array levels{0.1, 0.5, 0.9}, outputs{2.0, 2.0, 3.0};
    const distribution y({{INGOT_HEAD_QUANTILES, 1, 3, levels.data()}, outputs.data()});
    CHECK(y.quantile(0.3) == near(2, 1e-12));
    CHECK(y.quantile(0.7) == near(2.5, 1e-12));
    CHECK(std::isfinite(crps(y, 1)));
  }
  SECTION("a NaN reaches every answer") {
    const std::array<double, 6> outputs{NAN, NAN, NAN, NAN, NAN, NAN};
    const distribution y({{INGOT_HEAD_MIXTURE, 1, 2, nullptr}, outputs.data()});
    for (const double answer : {y.mean(), y.sigma(), y.quantile(0.9), y.density(0), y.cumulative(0)})
      CHECK(std::isnan(answer));
  }
}
