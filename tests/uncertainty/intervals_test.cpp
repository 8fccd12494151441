#include <algorithm>
#include <array>
#include <catch2/generators/catch_generators.hpp>

#include "points.hpp"
#include "support/allocations.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

/// A network that predicts 0, calibrated on errors of 1, 2, … `rows` for one target and twice those for the
/// other.
network<plain> calibrated_on_ranks(std::size_t rows) {
  network<plain> net;
  for (const std::string_view key : net.keys()) net.set(key, std::vector<float>(net.get(key).size()));
  calibrate(net, draw_points(rows, 0, [error = 0.0](double, chance&) mutable {
              ++error;
              return std::array{error, -2 * error};
            }));
  return net;
}

/// On 1,999 calibration rows and 4,000 test rows, coverage has a deviation of 0.008.
template <class Target>
evaluation check_covers(any_network& net, Target target, const black_box& box = {}) {
  const auto draw = [&](std::size_t rows, unsigned seed) {
    return box ? with_box(draw_points(rows, seed, target), box) : draw_points(rows, seed, target);
  };
  CHECK(fit(net, draw(20'000, 1), {.steps = 15'000, .schedule = schedule::cosine}).calibration_rows == 1999);
  const evaluation result = evaluate(net, draw(4000, 2));
  for (const scores& each : result.targets) {
    CHECK(*each.coverage == near(0.9, 0.025));
    for (const double figure : {*each.nll, *each.crps, *each.width}) CHECK(std::isfinite(figure));
  }
  return result;
}

/// On `widening`: the mean entropy of its noise, and 0.106 more for a density that is flat between quantiles.
double least_nll(const any_network& net) {
  return net.table().head.kind == INGOT_HEAD_QUANTILES ? 0.373 : 0.267;
}

}  // namespace

TEST_CASE("the conformal rank is the ceiling of (n + 1) times the level") {
  CHECK(predictor(calibrated_on_ranks(9)).interval({0}, 0.8).high == near(8, 1e-9));
  CHECK(predictor(calibrated_on_ranks(9)).interval({0}, 0.8f).high == near(8, 1e-9));
  CHECK(predictor(calibrated_on_ranks(9)).interval({0}, 0.81).high == near(9, 1e-9));
  predictor of_99(calibrated_on_ranks(99));
  CHECK(of_99.interval({0}, 0.55).high == near(55, 1e-9));
  CHECK(of_99.interval({0}, 0.55, 1).low == near(-110, 1e-9));
}

TEST_CASE("many scores are thinned without narrowing an interval") {
  predictor predict(calibrated_on_ranks(25'000));
  CHECK(predict.model().metadata().calibration.scores.size() == 2 * 9999);
  CHECK(predict.interval({0}, 0.9).high == near(22'501, 1e-6));
  CHECK(predict.interval({0}, 0.12345).high >= 3087);
  check_refused([&] { predict.check_level(0.99995); }, {"keeps 9999 scores"});
}

TEST_CASE("too few calibration rows give no finite interval, and a message says how many it takes") {
  predictor predict(calibrated_on_ranks(5));
  CHECK(predict({0}).interval(0.9).low == -HUGE_VAL);
  CHECK(predict({0}).interval(0.9).high == HUGE_VAL);
  check_refused([&] { predict.interval({0}, 0.9); }, {"at least 9 calibration rows", "have 5"});
  check_refused([&] { predict.interval({0}, 0.99); }, {"at least 99 calibration rows"});
  check_refused([&] { predict.interval({0}, 90); }, {"between 0 and 1"});
  check_refused([&] { predict.interval({0}, 0.5, 2); }, {"no target 2"});
  check_refused([] { predictor(network<gaussian>()).interval({0}, 0.9); }, {"have none"});
}

TEST_CASE("a sigma that underflows stays finite") {
  network<gaussian> net;
  net.set("2.weight", std::vector<float>(32));
  net.set("2.bias", {0, -200});
  CHECK(-predictor(net)({0.5}).distribution().log_density(0) - 0.9189385 == near(-13.8155, 1e-4));
}

TEST_CASE("a default fit gives every kind of head intervals that cover") {
  SECTION("mean squared error, for each target") {
    network<plain> net;
    check_covers(net, [](double x, chance& random) {
      return std::array{widening(x, random), 1000 * std::exp(random.normal())};
    });
  }
  SECTION("a Gaussian") {
    network<gaussian> net;
    CHECK(*check_covers(net, widening).calibration_error < 0.02);
    CHECK(predictor(net)({0.8}).distribution().sigma() == near(0.5, 0.03));
  }
  SECTION("quantiles") {
    network<fan> net;
    check_covers(net, widening);
    CHECK(predictor(net)({0.8}).distribution().quantile(0.95) == near(1.6 + 1.645 * 0.5, 0.06));
  }
  SECTION("a sigma round a black box") {
    network<wrapper> net;
    check_covers(net, widening, true_line);
    predictor predict(net, true_line);
    CHECK(predict({0.2}).distribution().sigma() == near(0.2, 0.02));
    CHECK(predict({0.8}).distribution().sigma() == near(0.5, 0.03));
    CHECK(predict({0.3}).mean() == 0.6);
    CHECK(predict({0.3}, {1234.5678}).mean() == 1234.5678);
  }
  SECTION("Laplace distributions round a black box whose errors are all one way") {
    network<skewed> net;
    check_covers(net, [](double x, chance& random) { return 2 * x - std::log(random.uniform()); }, true_line);
    const prediction_interval interval = predictor(net).interval({0.5}, 0.9, 0, {1.0});
    CHECK(interval.low == near(1 - std::log(0.95), 0.05));
    CHECK(interval.high == near(1 - std::log(0.05), 0.3));
  }
}

TEST_CASE("on two branches a mixture is far likelier than one Gaussian") {
  network<branches> mixed;
  network<gaussian> single;
  const double truth = std::log(2 * 0.1 * std::sqrt(2 * std::numbers::pi * std::numbers::e));
  CHECK(*check_covers(mixed, two_branches).nll == near(truth, 0.05));
  CHECK(*check_covers(single, two_branches).nll > truth + 1.5);
}

TEST_CASE("on the sine, default intervals cover and are narrower than constant ones") {
  double covered = 0, widths = 0;
  std::vector<double> errors;
  for (unsigned seed = 0; seed < 20; ++seed) {
    network<gaussian> net(seed);
    fit(net, draw_points(300, seed, noisy_sine));
    const dataset test = draw_points(200, 100 + seed, noisy_sine);
    predictor(net).for_each(test, [&](std::size_t row, const prediction& y) {
      covered += y.interval(0.9).holds(test.targets.at(row, 0)) ? 1 : 0;
      widths += y.interval(0.9).width();
      errors.push_back(std::abs(y.mean() - test.targets.at(row, 0)));
    });
  }
  std::ranges::sort(errors);
  const auto count = static_cast<double>(errors.size());
  CHECK(covered / count == near(0.905, 0.035));
  CHECK(widths / count < 2 * errors[static_cast<std::size_t>(covered) - 1]);
}

TEST_CASE("the calibration rows are neither fitted nor stopped on") {
  const fit_options options{.steps = 300, .validate_on_last_rows = true};
  dataset data = draw_points(300, 0, widening);
  network<gaussian> net, other;
  const fit_report report = fit(net, data, options);
  CHECK(report.calibration_rows == 39);
  CHECK(report.training_rows + report.validation_rows + report.calibration_rows == 300);
  for (float& target : std::span(data.targets.values).last(39)) target += 100;
  fit(other, data, options);
  CHECK(net({0.5}) == other({0.5}));
  CHECK(predictor(other).interval({0.5}, 0.9).width() > 100);

  CHECK(fit(net, data, {.steps = 1, .calibration = 0.5}).calibration_rows == 150);
  CHECK(fit(net, data, {.steps = 1, .validation = 0}).calibration_rows == 0);
  CHECK(net.metadata().calibration == calibration{});
  check_refused([&] { fit(net, data, {.calibration = 1}); }, {"calibration is a fraction"});
  check_refused([&] { fit(net, data, {.validation = 0.5, .calibration = 0.5}); }, {"leaves none"});
}

TEST_CASE("a calibration is saved, and any change to the parameters discards it") {
  const temporary_folder folder;
  network<branches> net;
  fit(net, draw_points(300, 0, two_branches), {.steps = 100});
  net.save(folder / "w");
  const network<branches> loaded(folder / "w");
  CHECK(loaded.metadata().calibration == net.metadata().calibration);
  CHECK(loaded.metadata().ranges == net.metadata().ranges);

  SECTION("set") { net.set("0.bias", net.get("0.bias")); }
  SECTION("scaling") { net.set_scaling({}); }
  SECTION("a new head") { net.load_all_but_head(folder / "w"); }
  SECTION("a trainer") { trainer(net).step({std::array{0.5f}, std::array{1.0f}}); }
  CHECK(net.metadata().calibration.rows == 0);
}

TEST_CASE("a calibration that does not fit the model is refused") {
  network<plain> net = calibrated_on_ranks(9);
  metadata damaged = net.metadata();
  SECTION("too few scores") { damaged.calibration.scores.pop_back(); }
  SECTION("a count that overflows") { damaged.calibration.score_count += std::size_t{1} << 63; }
  SECTION("scores out of order") { damaged.calibration.scores.front() = 100; }
  SECTION("a temperature") { damaged.calibration.temperature = 2; }
  SECTION("ranges") { damaged.ranges = {{0, 0}, {1, 1}}; }
  check_refused([&] { net.set_metadata(damaged); }, {"damaged"});
}

TEST_CASE("a row outside the training data's ranges is flagged") {
  const double origin = GENERATE(0.0, 1.7e9);
  const std::vector<double> inputs{origin + 0.1, origin + 0.4, origin + 0.7}, targets{1, 2, 3};
  network<gaussian> net;
  fit(net, make_dataset(3, inputs, targets), {.steps = 1});
  predictor predict(net);
  for (const double x : inputs) CHECK(predict({x}).in_range);
  for (const double x : {origin + 0.09, origin + 0.71, double{NAN}}) {
    CHECK_FALSE(predict({x}).in_range);
    CHECK_FALSE(predict({x}).interval(0.5).in_range);
  }
}

TEST_CASE("an interval allocates nothing") {
  ensemble<skewed> members(2);
  fit(members, with_box(draw_points(200, 0, widening), true_line), {.steps = 50});
  predictor predict(members, true_line);
  const std::vector<float> row{0.5f};
  prediction_interval interval;
  CHECK(allocations_in([&] { interval = predict.interval(row, 0.9); }) == 0);
  CHECK(interval.holds(1));
}

TEST_CASE("the targets' unit changes nothing") {
  const any_network fresh =
      GENERATE(as<any_network>(), network<gaussian>(), network<branches>(), network<fan>());
  const auto [offset, scale] =
      GENERATE(std::pair{1e9, 1.0}, std::pair{0.0, 1e9}, std::pair{0.0, 1e-9}, std::pair{1e-9, 1e-12});
  CAPTURE(fresh.table().name, offset, scale);
  any_network net = fresh;
  const evaluation result =
      check_covers(net, [&](double x, chance& random) { return offset + scale * widening(x, random); });
  CHECK(*result.width / scale == near(1.15, 0.1));
  CHECK(*result.nll - std::log(scale) == near(least_nll(net), 0.04));
}

TEST_CASE("a constant target gets a narrow interval") {
  any_network net = GENERATE(as<any_network>(), network<gaussian>(), network<branches>(), network<fan>());
  const double constant = GENERATE(0.0, 7.0, 1e9, 1e-9);
  CAPTURE(net.table().name, constant);
  const dataset data = draw_points(2000, 1, [&](double, chance&) { return constant; });
  fit(net, data, {.steps = 4000});
  const evaluation result = evaluate(net, data);
  CHECK(std::isfinite(*result.nll));
  CHECK(*result.coverage > 0.83);
  CHECK(*result.width <= 0.01 * (constant == 0 ? 1 : std::min(constant, 1.0)));
}

TEST_CASE("an outlier at 1,000 sigmas or more is left out, wherever it lies") {
  const any_network fresh =
      GENERATE(as<any_network>(), network<gaussian>(), network<branches>(), network<fan>());
  const auto [row, shift] = GENERATE(table<std::size_t, float>({{0, 350}, {250, -350}, {299, 1e9}}));
  CAPTURE(fresh.table().name, row);
  const fit_options options{.steps = 500, .validate_on_last_rows = true};
  dataset data = draw_points(300, 1, widening);
  data.targets.values[row] += shift;
  any_network net = fresh, without = fresh;
  CHECK(fit(net, data, options).outliers == std::vector{row});
  CHECK(std::isfinite(*evaluate(net, data).nll));

  std::vector<std::size_t> others;
  for (std::size_t other = 0; other < data.rows(); ++other)
    if (other != row) others.push_back(other);
  CHECK(fit(without, select_rows(data, others), options).outliers.empty());
  CHECK(*evaluate(net, data).width == *evaluate(without, data).width);
}

TEST_CASE("an outlier that is kept still gives intervals that cover") {
  dataset data = draw_points(5000, 1, widening);
  data.targets.values[0] += 350;
  network<gaussian> net;
  CHECK(fit(net, data, {.steps = 1, .validation = 0}).training_rows == 5000);
  CHECK(fit(net, data, {.steps = 4000, .keep_outliers = true}).outliers.empty());
  CHECK(*evaluate(net, draw_points(4000, 2, widening)).coverage == near(0.9, 0.04));
}

TEST_CASE("rare events and heavy tails are not outliers") {
  const auto outliers = [](auto target) {
    network<gaussian> net;
    return fit(net, draw_points(2000, 1, target), {.steps = 1}).outliers.size();
  };
  CHECK(outliers([](double x, chance& random) { return random.normal() + (x > 0.99 ? 1000 : 0); }) == 0);
  CHECK(outliers([](double x, chance&) { return x > 0.998 ? 1.0 : 0.0; }) == 0);
  CHECK(outliers([](double, chance& random) { return std::exp(2 * random.normal()); }) == 0);
}

TEST_CASE("a mixture trains on with a component that has died") {
  network<branches> net;
  std::vector<float> biases = net.get("2.bias");
  biases[0] = -200;  // its weight
  biases[6] = -200;  // its sigma
  net.set("2.bias", biases);
  CHECK(*check_covers(net, two_branches).nll < 0);
  CHECK(net({0.5})[0] == 0);
}

TEST_CASE("a black box must give what the model takes") {
  const dataset data = draw_points(100, 0, widening);
  const black_box pair = [](std::span<const double> row) { return std::array{row[0], 1.0}; };
  network<wrapper> net;
  check_refused([&] { fit(net, data); }, {"needs a black box"});
  check_refused([&] { fit(net, with_box(data, pair)); }, {"black box", "has 2"});
  check_refused([&] { fit(net, with_box(data, [](std::span<const double>) { return NAN; })); }, {"finite"});
  check_refused([&] { (predictor(net))({0.5}); }, {"needs its black box"});
  check_refused([&] { predictor(net, pair)({0.5}); }, {"gives 2 values", "should give 1"});
  check_refused([&] { predictor(network<gaussian>(), pair); }, {"no use for a black box"});
}
