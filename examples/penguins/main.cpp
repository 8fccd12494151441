// Weighs penguins with a ruler: learns body mass, and how sure to be of it, from three lengths.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ingot/runtime.hpp>
#include <vector>

#include "models.kernels.hpp"

int main() try {
  const nn::dataset birds = nn::read_csv(
      EXAMPLE_FOLDER "/penguins.csv",
      {.features = {"bill_length_mm", "bill_depth_mm", "flipper_length_mm"}, .targets = {"body_mass_g"}});

  // Every fifth bird is kept from training.
  std::vector<std::size_t> seen, unseen;
  for (std::size_t row = 0; row < birds.rows(); ++row) (row % 5 == 0 ? unseen : seen).push_back(row);

  nn::network<mass> net;
  const auto start = std::chrono::steady_clock::now();
  // A tenth of so few birds is a noisy judge of when to stop, so this is a short run on all of them.
  const nn::fit_report report = nn::fit(net, nn::select_rows(birds, seen),
                                        {.epochs = 30, .schedule = nn::schedule::cosine, .validation = 0});
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  std::printf("Trained on %zu penguins: %zu steps in %.0f ms with %s kernels.\n\n", seen.size(), report.steps,
              took.count(), net.table().instruction_set);

  std::printf("bill (mm)    flipper (mm)  predicted (g)  weighed (g)\n");
  double squared_errors = 0, covered = 0;
  for (const std::size_t row : unseen) {
    const double length = birds.inputs.at(row, 0), depth = birds.inputs.at(row, 1);
    const double flipper = birds.inputs.at(row, 2), weighed = birds.targets.at(row, 0);
    const auto [mean, sigma] = net({length, depth, flipper});
    squared_errors += (mean - weighed) * (mean - weighed);
    if (std::abs(mean - weighed) <= 2 * sigma) ++covered;
    if (row % 35 == 0)
      std::printf("%.1f × %.1f  %12.0f  %7.0f ± %3.0f  %11.0f\n", length, depth, flipper, mean, sigma,
                  weighed);
  }

  const auto count = static_cast<double>(unseen.size());
  const double error = std::sqrt(squared_errors / count), coverage = covered / count;
  std::printf(
      "\nOn %zu held-out birds the error (RMSE) is %.0f g, and %.0f%% lie within 2σ (ideally 95%%).\n",
      unseen.size(), error, 100 * coverage);
  // Guessing the mean mass for every bird would be wrong by 800 g.
  return error < 400 && coverage > 0.85 ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
