// Pieces of a line, labelled 0 and 1 by turns. How often can one small hidden layer untangle them?
#include <cmath>
#include <cstdio>
#include <ingot/plot/network.hpp>
#include <ingot/runtime.hpp>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "models.kernels.hpp"

namespace plot = nn::plot;

namespace {

constexpr int seeds = 100;

nn::dataset make_segment(int pieces, unsigned seed) {
  std::mt19937 engine(seed);
  std::vector<double> points, labels;
  for (int piece = 0; piece < pieces; ++piece)
    for (int point = 0; point < 30; ++point) {
      points.push_back(2.5 * piece + std::uniform_real_distribution(0.0, 2.0)(engine));
      labels.push_back(piece % 2);
    }
  return nn::make_dataset(points.size(), points, labels);
}

/// Whether two counts of successes are within three standard errors of each other.
bool agree(int ours, int theirs) {
  const double rate = (ours + theirs) / (2.0 * seeds);
  return std::abs(ours - theirs) <= 3 * std::sqrt(2 * seeds * rate * (1 - rate));
}

struct study {
  plot::figure hidden_spaces{}, losses{};
  bool agrees = true;

  /// Trains from every seed, and draws the run with the lowest loss.
  template <const auto& Model>
  void run(int pieces, std::size_t steps, int successes_in_jax) {
    const nn::fit_options recipe{.steps = steps,
                                 .batch = nn::all_rows,
                                 .rate = 0.01,
                                 .scale = nn::scale_method::none,
                                 .validation = 0};
    int successes = 0;
    double lowest = std::numeric_limits<double>::infinity();
    plot::panel &hidden = hidden_spaces.panels.emplace_back(), &loss = losses.panels.emplace_back();
    for (unsigned seed = 0; seed < seeds; ++seed) {
      const nn::dataset segment = make_segment(pieces, seed);
      nn::network<Model> net(seed);
      const nn::fit_report report = nn::fit(net, segment, recipe);
      if (nn::evaluate(net, segment).accuracy == 1) ++successes;
      if (report.kept.training_loss >= lowest) continue;
      lowest = report.kept.training_loss;
      hidden = plot::hidden_space(net, segment, "hidden", {"even pieces", "odd pieces"});
      loss = plot::loss_curves(net, report);
    }
    std::printf("%-12s %6d %7zu %10d %7d\n", loss.title.c_str(), pieces, steps, successes, successes_in_jax);
    hidden.title = loss.title += ", " + std::to_string(pieces) + " pieces";
    agrees = agrees && agree(successes, successes_in_jax);
  }
};

}  // namespace

int main() try {
  std::printf("Seeds of %d that classify every point:\n\nnetwork      pieces   steps  successes  in JAX\n",
              seeds);
  study all;
  all.run<two_tanhs>(3, 2'000, 63);
  all.run<two_tanhs>(4, 20'000, 0);
  all.run<three_tanhs>(4, 20'000, 46);
  all.run<two_sines>(3, 1'000, 97);
  all.run<two_sines>(5, 4'000, 47);
  all.run<two_sines>(7, 6'000, 24);

  plot::save("segment_hidden.png", all.hidden_spaces);
  plot::save("segment_losses.png", all.losses);
  std::printf("\nWrote segment_hidden.png and segment_losses.png.\n");
  return all.agrees ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
