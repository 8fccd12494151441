#include <algorithm>
#include <array>
#include <cmath>
#include <ingot/plot/uncertainty.hpp>
#include <ingot/uncertainty/predictor.hpp>
#include <numbers>

#include "data/messages.hpp"
#include "uncertainty/targets.hpp"

namespace ingot::plot {
namespace {

constexpr std::size_t model_colour = 0, data_colour = 1;

struct drawn_row {
  double x, y, mean;
  std::array<prediction_interval, 3> bands;  // the widest first
};

prediction_interval band_of(const prediction& predicted, std::size_t target, double sigmas) {
  const distribution spread = predicted.distribution(target);
  if (!gives_shape(predicted.outputs.head))
    return {spread.mean() - sigmas * spread.sigma(), spread.mean() + sigmas * spread.sigma()};
  const double tail = std::erfc(sigmas / std::numbers::sqrt2) / 2;
  return {spread.quantile(tail), spread.quantile(1 - tail)};
}

/// Evenly spaced rows, as many as a picture can show.
dataset thinned(const dataset& data) {
  constexpr std::size_t most = 5000;
  std::vector<std::size_t> rows(std::min(data.rows(), most));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = i * data.rows() / rows.size();
  return select_rows(data, rows);
}

std::vector<drawn_row> predict_in_order(const any_ensemble& model, const dataset& data,
                                        const band_options& options) {
  const ingot_table& table = model.table();
  const internal::known_targets targets(model, data);
  predictor predict(model);
  if (predict.classes() != 0) io::refuse("{} predicts classes, so it has no bands", table.name);
  if (options.target >= table.head.targets) io::refuse("{} has no target {}", table.name, options.target);
  if (options.level) predict.check_level(*options.level);

  std::vector<drawn_row> rows;
  predict.for_each(data, [&](std::size_t row, const prediction& predicted) {
    const double mean = predicted.mean(options.target);
    drawn_row drawn{
        table.input.size == 1 ? data.inputs.at(row, 0) : mean, targets.value(row, options.target), mean, {}};
    for (std::size_t k = 0; k < drawn.bands.size(); ++k)
      drawn.bands[k] = options.level ? predicted.interval(*options.level, options.target)
                                     : band_of(predicted, options.target, static_cast<double>(3 - k));
    if (std::isfinite(drawn.x)) rows.push_back(drawn);
  });
  std::ranges::sort(rows, {}, &drawn_row::x);
  return rows;
}

/// With several inputs, rows of like means have unlike bands, so each edge is averaged over its neighbours.
series smoothed(const series& edge, const series& means) {
  const std::size_t reach = std::max<std::size_t>(edge.size() / 30, 2);
  series result(edge.size());
  for (std::size_t i = 0; i < edge.size(); ++i) {
    const std::size_t first = i - std::min(i, reach), last = std::min(i + reach + 1, edge.size());
    for (std::size_t j = first; j < last; ++j) result[i] += edge[j] - means[j];
    result[i] = means[i] + result[i] / static_cast<double>(last - first);
  }
  return result;
}

std::vector<std::string> band_labels(const any_ensemble& model, const band_options& options) {
  const ingot_head& head = model.table().head;
  if (options.level) return {fmt::format("{:g}% interval", 100 * *options.level)};
  if (gives_shape(head)) return {"", "", "68, 95 and 99.7%"};
  const bool has_spread = gives_spread(head) || model.metadata().calibration.rows != 0 || model.size() > 1;
  return has_spread ? std::vector<std::string>{"", "", "1, 2 and 3 σ"} : std::vector<std::string>{};
}

}  // namespace

panel bands(const any_ensemble& model, const dataset& data, const band_options& options) {
  const std::vector<drawn_row> rows = predict_in_order(model, thinned(data), options);
  const auto column = [&](auto value_of) {
    series values(rows.size());
    std::ranges::transform(rows, values.begin(), value_of);
    return values;
  };
  const series x = column(std::mem_fn(&drawn_row::x)), means = column(std::mem_fn(&drawn_row::mean));

  const schema& names = model.metadata().columns;
  const bool along_input = model.table().input.size == 1;
  const std::string target = options.target < names.targets.size() ? names.targets[options.target].name : "y";
  const std::string input = names.features.empty() ? "x" : names.features.front().name;
  panel picture{.title = options.title, .x = {along_input ? input : "predicted " + target}, .y = {target}};

  const std::vector<std::string> labels = band_labels(model, options);
  for (std::size_t k = 0; k < labels.size(); ++k) {
    const series low = column([k](const drawn_row& row) { return row.bands[k].low; });
    const series high = column([k](const drawn_row& row) { return row.bands[k].high; });
    picture.marks.emplace_back(band{x, along_input ? low : smoothed(low, means),
                                    along_input ? high : smoothed(high, means), labels[k], model_colour});
  }
  picture.marks.emplace_back(
      points{.x = x, .y = column(std::mem_fn(&drawn_row::y)), .label = "data", .colour = data_colour});
  picture.marks.emplace_back(line{x, means, "mean", model_colour});
  return picture;
}

panel reliability_diagram(bool of_classes) {
  constexpr interval whole{0, 1};
  return {.title = "Reliability",
          .x = {.label = of_classes ? "confidence" : "level of the predicted quantile", .range = whole},
          .y = {.label = of_classes ? "accuracy" : "share of the targets below it", .range = whole},
          .marks = {line{.x = {0, 1}, .y = {0, 1}, .label = "ideal", .dashed = true}}};
}

line reliability_curve(const scores& measured, const std::string& label) {
  if (!measured.calibration_error)
    io::refuse("this model gives no probabilities whose reliability could be drawn");
  line curve{.label = fmt::format("{} (error {:.3f})", label, *measured.calibration_error), .markers = true};
  std::size_t total = 0;
  for (const reliability_point& point : measured.reliability) total += point.rows;
  for (const reliability_point& point : measured.reliability) {
    if (point.rows * 500 < total) continue;  // a nearly empty bin shows only chance
    curve.x.push_back(point.predicted);
    curve.y.push_back(point.observed);
  }
  return curve;
}

}  // namespace ingot::plot
