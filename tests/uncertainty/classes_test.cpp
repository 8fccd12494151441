#include <array>
#include <catch2/generators/catch_generators.hpp>
#include <ingot/data/safetensors.hpp>
#include <numeric>

#include "points.hpp"
#include "support/allocations.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

/// Its logits are its inputs times `factor`, with `bias` added to the first.
network<chooser> passing_on(float factor = 1, float bias = 0) {
  network<chooser> net;
  net.set("0.weight", {factor, 0, 0, 0, factor, 0, 0, 0, factor});
  net.set("0.bias", {bias, 0, 0});
  return net;
}

/// The inputs are the true logits of each row's class.
dataset honest_logits(std::size_t rows, unsigned seed) {
  chance random(seed);
  std::vector<double> inputs, targets;
  for (std::size_t row = 0; row < rows; ++row) {
    std::array<double, 3> with_gumbel_noise{};
    for (double& each : with_gumbel_noise) {
      inputs.push_back(1.5 * random.normal());
      each = inputs.back() - std::log(-std::log(random.uniform()));
    }
    targets.push_back(
        static_cast<double>(std::ranges::max_element(with_gumbel_noise) - with_gumbel_noise.begin()));
  }
  return make_dataset(rows, inputs, targets);
}

}  // namespace

TEST_CASE("a classifier's scores and temperature agree with scikit-learn and SciPy") {
  const safetensors_reader file(RECORDED);
  const std::vector<double> labels = file.values<double>("classifier.labels");
  const dataset data = make_dataset(labels.size(), file.values<double>("classifier.logits"), labels);
  network<chooser> net = passing_on();
  const evaluation result = evaluate(net, data);
  const std::vector<double> expected = file.values<double>("classifier.scores");
  CHECK(*result.accuracy == near(expected[0], 1e-9));
  CHECK(*result.nll == near(expected[1], 1e-9));
  CHECK(*result.brier == near(expected[2], 1e-9));
  CHECK(*result.calibration_error == near(expected[3], 1e-9));
  calibrate(net, data);
  CHECK(net.metadata().calibration.temperature ==
        near(file.values<double>("classifier.temperature")[0], 1e-4));
}

TEST_CASE("a temperature undoes overconfidence, and only Dirichlet calibration a bias") {
  const dataset held_out = honest_logits(4000, 1), test = honest_logits(4000, 2);
  const double best = *evaluate(passing_on(), test).nll;
  const auto calibrated = [&](network<chooser> net, calibration_method method) {
    calibrate(net, held_out, {.method = method});
    const evaluation result = evaluate(net, test);
    CHECK(*result.coverage == near(0.9, 0.02));
    return result;
  };
  CHECK(*calibrated(passing_on(4), calibration_method::none).nll > best + 0.4);
  CHECK(*calibrated(passing_on(4), calibration_method::temperature).nll == near(best, 0.005));
  CHECK(*calibrated(passing_on(4, 6), calibration_method::temperature).nll > best + 0.05);
  CHECK(*calibrated(passing_on(4, 6), calibration_method::dirichlet).nll == near(best, 0.005));
}

TEST_CASE("a few rows that are all right do not make a classifier certain") {
  const std::vector<float> inputs{2, 0, 0, 0, 2, 0, 0, 0, 2}, labels{0, 1, 2};
  network<chooser> net = passing_on();
  calibrate(net, make_dataset(3, inputs, labels),
            {.method = GENERATE(calibration_method::temperature, calibration_method::dirichlet)});
  CHECK(net({2.f, 0.f, 0.f})[0] < 0.92);
}

TEST_CASE("every way to predict gives the calibrated probabilities, and gradients follow them") {
  network<chooser> net = passing_on(4, 6);
  calibrate(net, honest_logits(500, 1),
            {.method = GENERATE(calibration_method::temperature, calibration_method::dirichlet)});
  const temporary_folder folder;
  net.save(folder / "w");
  predictor predict{network<chooser>(folder / "w")};

  const std::array row{0.3, 1.0, -0.4}, cotangents{1.0, -2.0, 0.5};
  const std::array<float, 3> floats{0.3f, 1.0f, -0.4f};
  std::array<float, 3> many{}, logits{}, resumed{}, one{};
  std::array<double, 3> outputs{}, gradient{};
  CHECK(allocations_in([&] { one = net(floats); }) == 0);
  net.predict(floats, many);
  net.predict_until("logits", floats, logits);
  net.predict_from("logits", logits, resumed);
  differentiator(net).of_outputs(row, cotangents, outputs, gradient);
  CHECK(logits[1] == 4);
  for (std::size_t k = 0; k < 3; ++k) {
    for (const double probability :
         {double{one[k]}, double{many[k]}, double{resumed[k]}, outputs[k], net(row)[k]})
      CHECK(probability == near(predict(row).probabilities[k], 1e-6));
    const auto moved = [&](double step) {
      std::array x = row;
      x[k] += step;
      return std::inner_product(cotangents.begin(), cotangents.end(), net(x).begin(), 0.0);
    };
    CHECK(gradient[k] == near((moved(0.01) - moved(-0.01)) / 0.02, 1e-4));
  }
}

TEST_CASE("a sigmoid is calibrated from its logit, even where it saturates") {
  network<yes_or_no> net;
  net.set("0.weight", {80});
  net.set("0.bias", {-40});
  const auto label = [](double x, chance& random) {
    return random.uniform() * (1 + std::exp(4 - 8 * x)) < 1;
  };
  calibrate(net, draw_points(4000, 1, label),
            {.method = GENERATE(calibration_method::temperature, calibration_method::dirichlet)});
  const double truth = 1 / (1 + std::exp(-2));
  CHECK(net({0.75f})[0] == near(truth, 0.02));
  CHECK(predictor(net)({0.75}).mean() == near(net({0.75})[0], 1e-9));
  std::array<double, 1> output{}, gradient{};
  differentiator(net).of_outputs(std::array{0.75}, std::array{1.0}, output, gradient);
  CHECK(gradient[0] == near((net({0.76})[0] - net({0.74})[0]) / 0.02, 2e-3));
}

TEST_CASE("an ensemble of classifiers pools their probabilities, and tells overlap from disagreement") {
  predictor predict(any_ensemble({passing_on(100), passing_on(-100)}));
  const prediction split = predict({1, -1, 0});
  CHECK(split.probabilities[0] == near(0.5, 1e-9));
  CHECK(split.noise_entropy() == near(0, 1e-9));
  CHECK(split.model_entropy() == near(std::log(2), 1e-9));
  const prediction even = predict({0, 0, 0});
  CHECK(even.noise_entropy() == near(std::log(3), 1e-9));
  CHECK(even.model_entropy() == near(0, 1e-9));
}

TEST_CASE("labels that are numbers are matched by value, though some are absent") {
  const temporary_folder folder;
  const auto table = [&](std::string_view rows) {
    return read_csv(folder.write("t.csv", "a,b,c,y\n" + std::string(rows)), {.targets = {"y"}});
  };
  network<chooser> net = passing_on();
  fit(net, table("1,0,0,1\n0,1,0,2\n0,0,1,3\n"), {.steps = 1});
  CHECK(*evaluate(net, table("1,0,0,1\n0,1,0,2\n")).accuracy == 1);
  check_refused([&] { evaluate(net, table("1,0,0,0\n")); }, {"none of the classes"});
}

TEST_CASE("a concentration learns where a black-box classifier is wrong, and widens its sets there") {
  // The box always favours class 1, which is right below x = 0.5 and a toss of a coin above.
  const black_box box = [](std::span<const double> row) {
    const double doubted = 0.1 + 0.01 * std::sin(1000 * row[0]);
    return std::array{doubted, 1 - doubted};
  };
  const auto label = [](double x, chance& random) { return x < 0.5 || random.uniform() < 0.5; };
  network<doubt> net;
  fit(net, with_box(draw_points(5000, 1, label), box), {.steps = 4000});
  CHECK(net({0.2})[0] > 5 * net({0.8})[0]);
  CHECK(*evaluate(net, with_box(draw_points(4000, 2, label), box)).coverage == near(0.9, 0.04));

  predictor predict(net);
  CHECK(predict({0.2}, {0.1, 0.9}).probabilities[1] == 0.9);
  CHECK_FALSE(predict({0.2}, {0.1, 0.9}).set_holds(0, 0.99));
  CHECK(predict({0.8}, {0.1, 0.9}).set_holds(0, 0.99));

  const black_box of_logits = [](std::span<const double>) { return std::array{-1.0, 2.0}; };
  check_refused([&] { fit(net, with_box(draw_points(50, 1, label), of_logits)); }, {"probabilities"});
}
