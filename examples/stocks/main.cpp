// Squeezes a year and a half of share prices through a code of 1 to 30 numbers, and looks at what they mean.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ingot/plot/network.hpp>
#include <ingot/runtime.hpp>
#include <random>
#include <string>
#include <vector>

#include "models.kernels.hpp"

namespace plot = nn::plot;

namespace {

struct trial {
  nn::any_network net;
  double thesis_loss;

  std::size_t code_size() const { return net.tap("code").shape.size; }
  std::string label() const { return "k = " + std::to_string(code_size()); }
};

/// The companies with the longest history, so that no window spans a gap.
std::vector<nn::time_series> read_prices(const std::string& path) {
  std::vector<nn::time_series> prices =
      nn::read_series(path, {.name = "name", .date = "date", .value = "close"});
  const auto length = [](const nn::time_series& company) { return company.values.size(); };
  const std::size_t longest = length(*std::ranges::max_element(prices, {}, length));
  const std::size_t shorter =
      std::erase_if(prices, [&](const nn::time_series& company) { return length(company) < longest; });
  std::printf("Left out %zu companies with fewer than %zu days.\n", shorter, longest);
  return prices;
}

std::vector<nn::time_series> simulate_prices(std::size_t companies, unsigned seed) {
  std::mt19937 engine(seed);
  std::lognormal_distribution daily_change(0.0004, 0.015);
  std::vector<nn::time_series> prices(companies, {.values = {100}});
  for (nn::time_series& company : prices)
    while (company.values.size() < 1259)
      company.values.push_back(company.values.back() * daily_change(engine));
  return prices;
}

/// Returns whether each best loss is below the thesis's and, for standardised windows, within 5% of PCA's.
bool train(const std::string& title, std::vector<trial>& trials, const nn::dataset& windows,
           const nn::fit_options& recipe, plot::figure& picture) {
  const std::vector<double> pca = nn::pca_losses(windows.inputs, trials.back().code_size(), *recipe.scale);
  plot::panel losses{.title = title, .x = {"step"}, .y = {.label = "mean squared error", .log = true}};
  plot::panel copies{.title = title,
                     .x = {"day"},
                     .y = {"closing price"},
                     .marks = {plot::line{.y = windows.inputs.row(0), .label = "prices", .colour = 6}}};
  bool as_expected = true;
  std::printf("\n%-12s  best loss     PCA   ratio  thesis  seconds\n", title.c_str());
  for (std::size_t i = 0; trial& one : trials) {
    const auto start = std::chrono::steady_clock::now();
    const nn::fit_report report = nn::fit(one.net, windows, recipe);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    const double best = std::ranges::min(report.history, {}, &nn::progress::training_loss).training_loss;
    const double linear = pca[one.code_size()];
    if (best >= one.thesis_loss) as_expected = false;
    if (recipe.scale == nn::scale_method::standard && best > 1.05 * linear) as_expected = false;
    std::printf("%-12s %10.4f %7.4f %7.3f %7.3f %8.1f\n", one.label().c_str(), best, linear, best / linear,
                one.thesis_loss, took.count());

    losses.marks.emplace_back(plot::loss_curve(report, one.label()));
    if (i % 2 == 1)
      copies.marks.emplace_back(
          plot::line{.y = nn::predict(one.net, windows.inputs).row(0), .label = one.label(), .colour = i});
    ++i;
  }
  picture.panels.insert(picture.panels.end(), {losses, copies});
  return as_expected;
}

/// Draws the codes by density, and what becomes of the densest one along each axis.
void draw_code(const trial& one, const nn::samples& windows, const std::string& path) {
  const nn::samples codes = nn::encode(one.net, windows);
  plot::points cloud = plot::scatter(codes);
  cloud.values = nn::count_neighbours(codes, 0.1);
  for (double& count : cloud.values) ++count;  // the point itself, since a logarithmic scale has no 0
  plot::figure picture{.panels = {{.title = "The code for " + one.label(),
                                   .x = {"axis 1"},
                                   .y = {"axis 2"},
                                   .z = {"axis 3"},
                                   .colour = {.label = "codes within 0.1", .log = true},
                                   .marks = {cloud}}}};

  const std::vector<double> densest =
      codes.row(std::ranges::max_element(cloud.values) - cloud.values.begin());
  for (std::size_t axis = 0; axis < densest.size(); ++axis) {
    const nn::samples moved = nn::decode(one.net, nn::walk(densest, axis, std::vector{-0.25, 0.0, 0.25}));
    picture.panels.push_back({.title = "Along axis " + std::to_string(axis + 1),
                              .x = {"day"},
                              .y = {"standardised price"},
                              .marks = {plot::line{.y = moved.row(0), .label = "−0.25"},
                                        plot::line{.y = moved.row(1), .label = "densest code"},
                                        plot::line{.y = moved.row(2), .label = "+0.25"}}});
  }
  plot::save(path, picture);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string argument = argc > 1 ? argv[1] : "";
  const bool quick = argument == "--quick", simulated = quick || argument.empty();
  plot::check_can_save("stocks_losses.png");
  if (simulated)
    std::printf("No file was given, so these prices are simulated random walks. The thesis's were real.\n");
  const std::vector<nn::time_series> prices =
      simulated ? simulate_prices(quick ? 30 : 470, 0) : read_prices(argument);
  const nn::dataset windows{.inputs = nn::sliding_windows(prices, days, 149)};
  std::printf("%zu companies give %zu windows of %d days.\n", prices.size(), windows.rows(), days);

  std::vector<trial> standard{{nn::network<standard_1>(), 0.55},  {nn::network<standard_2>(), 0.39},
                              {nn::network<standard_3>(), 0.30},  {nn::network<standard_5>(), 0.21},
                              {nn::network<standard_10>(), 0.12}, {nn::network<standard_30>(), 0.054}};
  std::vector<trial> minmax{{nn::network<minmax_1>(), 0.040},  {nn::network<minmax_2>(), 0.026},
                            {nn::network<minmax_3>(), 0.019},  {nn::network<minmax_5>(), 0.012},
                            {nn::network<minmax_10>(), 0.007}, {nn::network<minmax_30>(), 0.003}};
  nn::fit_options recipe{.steps = quick ? 3'000 : 15'000,
                         .batch = nn::all_rows,
                         .rate = quick ? 0.003 : 0.001,
                         .scale = nn::scale_method::standard,
                         .scale_by_row = true,
                         .validation = 0,
                         .check_every = 20};
  plot::figure picture;
  const bool standard_passes = train("standardised", standard, windows, recipe, picture);
  recipe.scale = nn::scale_method::minmax;
  const bool minmax_passes = train("min-max", minmax, windows, recipe, picture);

  plot::save("stocks_losses.png", picture);
  draw_code(standard[1], windows.inputs, "stocks_code_2.png");
  draw_code(standard[2], windows.inputs, "stocks_code_3.png");
  std::printf("\nWrote stocks_losses.png, stocks_code_2.png and stocks_code_3.png.\n");
  return standard_passes && minmax_passes ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
