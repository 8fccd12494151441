// An inverse problem with several answers (Bishop 1994): which position gave this reading? Where three did,
// one Gaussian can only straddle them. A mixture puts a component on each.
#include <cmath>
#include <cstdio>
#include <ingot/plot/figure.hpp>
#include <ingot/runtime.hpp>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "models.kernels.hpp"

namespace plot = nn::plot;

namespace {

constexpr double noise = 0.04;
constexpr plot::interval shown{-0.1, 1.1};

double sensor(double position) { return position + 0.3 * std::sin(2 * std::numbers::pi * position); }

nn::dataset measure(std::size_t count, std::mt19937& engine) {
  std::vector<double> readings(count), positions(count);
  for (std::size_t i = 0; i < count; ++i) {
    positions[i] = std::uniform_real_distribution()(engine);
    readings[i] = std::normal_distribution(sensor(positions[i]), noise)(engine);
  }
  return nn::make_dataset(count, readings, positions);
}

/// What no model can beat: Bayes's rule, with the sensor known.
double true_nll(const nn::dataset& data) {
  constexpr int steps = 1000;
  double sum = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const auto likelihood = [&](double position) {
      return std::exp(-std::pow((data.inputs.at(row, 0) - sensor(position)) / noise, 2) / 2);
    };
    double evidence = 0;
    for (int step = 0; step < steps; ++step) evidence += likelihood((step + 0.5) / steps) / steps;
    sum -= std::log(likelihood(data.targets.at(row, 0)) / evidence);
  }
  return sum / static_cast<double>(data.rows());
}

plot::panel density(const std::string& name, nn::predictor& predict) {
  constexpr std::size_t size = 200;
  const std::vector<float> grid = plot::grid(shown, shown, size);
  plot::field field{.x = shown, .y = shown, .columns = size};
  for (std::size_t i = 0; i < grid.size(); i += 2)
    field.values.push_back(predict({grid[i]}).distribution().density(grid[i + 1]));
  return {.title = name,
          .x = {"reading"},
          .y = {"position"},
          .colour = {.label = "density", .range = plot::interval{0, 12}},
          .marks = {field}};
}

plot::panel draws(const std::string& name, nn::predictor& predict, const nn::dataset& data,
                  std::mt19937& engine) {
  const plot::points real{.x = plot::column_of(data.inputs.values, 1, 0),
                          .y = plot::column_of(data.targets.values, 1, 0),
                          .label = "measured"};
  plot::points drawn{.x = real.x, .label = "drawn from the model"};
  for (const double reading : drawn.x)
    drawn.y.push_back(nn::sample(predict({reading}).distribution(), engine));
  return {.title = name, .x = {"reading"}, .y = {"position"}, .marks = {real, drawn}};
}

}  // namespace

int main() try {
  std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed): every run is to give the same figures
  const nn::dataset training = measure(4000, engine), test = measure(1000, engine);
  plot::figure picture{.columns = 2};

  std::printf("%-15s %7s %7s\n", "on new rows", "NLL", "CRPS");
  const auto study = [&](const std::string& name, nn::any_network net) {
    nn::fit(net, training);
    const nn::evaluation scores = nn::evaluate(net, test);
    std::printf("%-15s %7.3f %7.4f\n", name.c_str(), *scores.nll, *scores.crps);
    nn::predictor predict(net);
    picture.panels.push_back(density(name, predict));
    picture.panels.push_back(draws(name, predict, test, engine));
    return *scores.nll;
  };
  const double single = study("one Gaussian", nn::network<one_gaussian>());
  const double mixed = study("five Gaussians", nn::network<five_gaussians>());
  const double best = true_nll(test);
  std::printf("%-15s %7.3f\n", "the truth", best);

  plot::save("mixture.png", picture);
  std::printf("\nWrote mixture.png.\n");
  return mixed < single - 0.5 && mixed < best + 0.1 ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
