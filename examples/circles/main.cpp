// No line separates two nested circles. A hidden layer moves their points to where one does.
#include <cmath>
#include <cstdio>
#include <ingot/plot/network.hpp>
#include <ingot/runtime.hpp>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "models.kernels.hpp"

namespace plot = nn::plot;

namespace {

nn::dataset make_circles(std::size_t count, unsigned seed) {
  std::mt19937 engine(seed);
  std::normal_distribution noise(0.0, 0.08);
  std::vector<double> points, labels;
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_inner = i % 2 == 1;
    const double radius = is_inner ? 0.5 : 1;
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
    points.push_back(radius * std::cos(angle) + noise(engine));
    points.push_back(radius * std::sin(angle) + noise(engine));
    labels.push_back(is_inner);
  }
  return nn::make_dataset(count, points, labels);
}

/// So few units can stick in a local minimum, so this trains from several seeds and draws the best run.
template <const auto& Model>
bool separates(const nn::dataset& circles, plot::figure& picture) {
  constexpr unsigned seeds = 20;
  const nn::fit_options recipe{
      .steps = 10'000, .batch = nn::all_rows, .rate = 0.01, .scale = nn::scale_method::none, .validation = 0};
  nn::network<Model> best;
  nn::fit_report best_run;
  unsigned successes = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    nn::network<Model> net(seed);
    const nn::fit_report run = nn::fit(net, circles, recipe);
    if (nn::evaluate(net, circles).accuracy == 1) ++successes;
    if (seed == 0 || run.kept.training_loss < best_run.kept.training_loss) {
      best = net;
      best_run = run;
    }
  }
  const double accuracy = *nn::evaluate(best, circles).accuracy;
  std::printf("%-12s %8.3f   1.000  %u of %u\n", best.table().name, accuracy, successes, seeds);

  const std::vector<std::string> labels{"outer", "inner"};
  picture.panels.push_back(plot::decision_boundary(best, circles, labels));
  picture.panels.push_back(plot::hidden_space(best, circles, "hidden", labels));
  picture.panels.push_back(plot::loss_curves(best, best_run));
  return accuracy == 1;
}

}  // namespace

int main() try {
  const nn::dataset circles = make_circles(200, 0);
  plot::figure picture;
  std::printf("network      accuracy  thesis  seeds that reach 1\n");
  const bool folded = separates<two_squares>(circles, picture);
  const bool lifted = separates<three_tanhs>(circles, picture);
  plot::save("circles.png", picture);
  std::printf("\nWrote circles.png.\n");
  return folded && lifted ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
