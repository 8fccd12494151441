// Table 1 of Deep Ensembles (Lakshminarayanan, Pritzel and Blundell 2017), with one recipe for every set.
// Then the 90% intervals of one network that is trained with no options.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ingot/plot/uncertainty.hpp>
#include <map>
#include <string>
#include <vector>

#include "models.kernels.hpp"
#include "splits.hpp"

namespace {

struct published {
  double rmse, nll, dropout_nll;  // the last is tuned Monte Carlo dropout's, from Yarin Gal
};

published look_up(const std::string& name) {
  const std::map<std::string, published> figures{{"concrete", {6.03, 3.06, 2.93}},
                                                 {"energy", {2.09, 1.38, 1.21}},
                                                 {"wine", {0.64, 0.94, 0.93}},
                                                 {"yacht", {1.58, 1.18, 1.25}}};
  return figures.contains(name) ? figures.at(name) : published{NAN, NAN, NAN};
}

/// A figure's mean, and its standard error.
struct summary {
  double count = 0, sum = 0, squares = 0;

  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  double mean() const { return sum / count; }
  double error() const { return std::sqrt((squares / count - mean() * mean()) / (count - 1)); }
};

/// Each member holds out a tenth of its own, and keeps its best weights.
nn::evaluation try_ensemble(const split& rows, std::uint64_t seed) {
  constexpr std::size_t batch = 32, checks = 240;
  const std::size_t steps = std::max<std::size_t>(24'000, 200 * rows.training.rows() / batch);
  nn::ensemble<regressor> members(5, seed);
  nn::fit(members, rows.training,
          {.steps = steps,
           .batch = batch,
           .rate = 0.01,
           .schedule = nn::schedule::cosine,
           .check_every = steps / checks,
           .patience = checks,
           .calibration = 0,
           .seed = seed});
  return nn::evaluate(members, rows.test);
}

bool compare_ensembles(const benchmark& sets) {
  std::printf("%-10s %14s %14s %13s %5s %14s\n", "ensemble", "RMSE", "NLL", "paper's RMSE", "NLL",
              "dropout's NLL");
  nn::plot::panel reliability = nn::plot::reliability_diagram(false);
  int behind_paper = 0, behind_either = 0;
  for (const auto& [name, splits] : sets) {
    summary rmse, nll;
    std::map<double, summary> below_level;
    for (std::size_t index = 0; index < splits.size(); ++index) {
      const nn::evaluation scores = try_ensemble(splits[index], index + 1);
      rmse.add(*scores.rmse);
      nll.add(*scores.nll);
      for (const nn::reliability_point& point : scores.reliability)
        below_level[point.predicted].add(point.observed);
    }
    const published known = look_up(name);
    std::printf("%-10s %7.2f ± %4.2f %7.2f ± %4.2f", name.c_str(), rmse.mean(), rmse.error(), nll.mean(),
                nll.error());
    if (!std::isnan(known.nll)) std::printf(" %13.2f %5.2f %14.2f", known.rmse, known.nll, known.dropout_nll);
    std::printf("\n");
    if (nll.mean() >= (name == "simulated" ? least_simulated_nll + 0.2 : known.nll)) ++behind_paper;
    if (nll.mean() >= std::min(known.nll, known.dropout_nll)) ++behind_either;

    nn::plot::line curve{.label = name, .markers = true};
    for (const auto& [level, share] : below_level) {
      curve.x.push_back(level);
      curve.y.push_back(share.mean());
    }
    reliability.marks.emplace_back(curve);
  }
  nn::plot::save("reliability.png", reliability);
  return behind_paper == 0 && behind_either <= 1;
}

bool check_intervals(const benchmark& sets) {
  std::printf("\n%-10s %9s %8s %32s\n", "intervals", "coverage", "width", "constant width of that coverage");
  bool all_hold = true;
  for (const auto& [name, splits] : sets) {
    summary coverage, width;
    std::vector<double> errors{0};
    for (const split& rows : splits) {
      nn::network<regressor> net;
      nn::fit(net, rows.training);
      nn::predictor(net).for_each(rows.test, [&](std::size_t row, const nn::prediction& predicted) {
        const double y = rows.test.targets.at(row, 0);
        const nn::prediction_interval interval = predicted.interval(0.9);
        coverage.add(interval.holds(y) ? 1 : 0);
        width.add(interval.width());
        errors.push_back(std::abs(predicted.mean() - y));
      });
    }
    std::ranges::sort(errors);
    const double constant = 2 * errors[static_cast<std::size_t>(coverage.sum)];
    std::printf("%-10s %8.1f%% %8.2f %32.2f\n", name.c_str(), 100 * coverage.mean(), width.mean(), constant);
    all_hold &= coverage.mean() >= 0.87 && coverage.mean() <= 0.94;
    if (name == "yacht") all_hold &= width.mean() < constant;  // its noise varies most
  }
  return all_hold;
}

}  // namespace

int main(int argc, char** argv) try {
  std::filesystem::path folder = argc > 1 ? argv[1] : "";
  if (const char* data = std::getenv("INGOT_DATA"); data != nullptr && folder.empty())
    folder = std::filesystem::path(data) / "uci";
  if (folder.empty())
    std::printf("No folder of sets was given, so this one is simulated. Its least NLL is %.2f.\n\n",
                least_simulated_nll);
  const benchmark sets = folder.empty() ? simulate_benchmark(regressor.input_size)
                                        : read_benchmark(folder, regressor.input_size);

  const bool are_ahead = compare_ensembles(sets), intervals_hold = check_intervals(sets);
  std::printf("\nWrote reliability.png.\n");
  return are_ahead && intervals_hold ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
