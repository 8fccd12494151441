// Learns how noisy a sine is at each point: with its mean, and round three models that give only a mean.
// record.py made the points and the predictions of those three.
#include <cmath>
#include <cstdio>
#include <ingot/plot/uncertainty.hpp>
#include <ingot/runtime.hpp>
#include <string>

#include "models.kernels.hpp"

namespace plot = nn::plot;

namespace {

// The points are y = sin(6x + 0.6) · (1 + U(-0.4, 0.1)).
double true_mean(double x) { return 0.85 * std::sin(6 * x + 0.6); }
double true_noise(double x) { return std::abs(std::sin(6 * x + 0.6)) * 0.5 / std::sqrt(12); }

double correlation(const plot::series& a, const plot::series& b) {
  const auto moment = [](const plot::series& u, const plot::series& v) {
    double products = 0, sum_u = 0, sum_v = 0;
    for (std::size_t i = 0; i < u.size(); ++i) {
      products += u[i] * v[i];
      sum_u += u[i];
      sum_v += v[i];
    }
    return products - sum_u * sum_v / static_cast<double>(u.size());
  };
  return moment(a, b) / std::sqrt(moment(a, a) * moment(b, b));
}

struct pictures {
  plot::figure bands{.columns = 2}, sigmas{.columns = 2};
  plot::panel losses{.x = {"step"}, .y = {"NormalLoss"}};
};

struct outcome {
  double loss, correlation;
};

/// Trains on all the points at once, then prints and draws the result.
outcome study(const std::string& name, nn::any_network net, const nn::dataset& points, std::size_t steps,
              double rate, pictures& drawn) {
  const nn::fit_report report =
      nn::fit(net, points, {.steps = steps, .batch = nn::all_rows, .rate = rate, .validation = 0});

  // A mean that is off adds to the error that σ must cover.
  plot::series x, learned, noise, error;
  nn::predictor(net).for_each(points, [&](std::size_t row, const nn::prediction& y) {
    x.push_back(points.inputs.at(row, 0));
    learned.push_back(y.distribution().sigma());
    noise.push_back(true_noise(x.back()));
    error.push_back(std::hypot(noise.back(), y.mean() - true_mean(x.back())));
  });
  const double half_log_two_pi = 0.9189385;
  const outcome result{*nn::evaluate(net, points).nll - half_log_two_pi, correlation(learned, noise)};
  std::printf("%-10s %10.3f %15.2f %15.2f\n", name.c_str(), result.loss, result.correlation,
              correlation(learned, error));

  drawn.bands.panels.push_back(plot::bands(net, points, {.title = name}));
  drawn.sigmas.panels.push_back(
      {.title = name,
       .x = {"x"},
       .y = {"σ"},
       .marks = {plot::line{x, error, "true noise and the mean's bias"}, plot::line{x, learned, "learned"},
                 plot::line{.x = x, .y = noise, .label = "true noise", .dashed = true}}});
  const double to_units_of_y = std::log(net.metadata().scaling.targets.spreads.front());
  plot::line loss{.label = name};
  for (const nn::progress& check : report.history) {
    loss.x.push_back(static_cast<double>(check.step));
    loss.y.push_back(check.training_loss + to_units_of_y);
  }
  drawn.losses.marks.emplace_back(loss);
  return result;
}

}  // namespace

int main() try {
  const char* file = EXAMPLE_FOLDER "/sine.csv";
  pictures drawn;
  std::printf("%37s σ's correlation with\n%-10s %10s %15s %15s\n", "", "mean from", "NormalLoss",
              "the true noise", "noise and bias");

  const nn::dataset points = nn::read_csv(file, {.features = {"x"}, .targets = {"y"}});
  bool as_expected = study("network", nn::network<joint>(), points, 5000, 1e-3, drawn).loss <= -2.0;

  for (const std::string box : {"tree", "boosting", "svr"}) {
    const nn::dataset boxed = nn::read_csv(file, {.features = {"x"}, .targets = {"y"}, .black_box = {box}});
    as_expected &= study(box, nn::network<wrapper>(), boxed, 6000, 1e-4, drawn).correlation > 0.9;
  }

  plot::save("bands.png", drawn.bands);
  plot::save("sigmas.png", drawn.sigmas);
  plot::save("losses.png", drawn.losses);
  std::printf(
      "\nThe thesis's network ends at -2.01; the true mean and deviation give about -2.12.\n"
      "Wrote bands.png, sigmas.png and losses.png.\n");
  return as_expected ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
