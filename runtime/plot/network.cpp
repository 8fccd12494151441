#include <algorithm>
#include <ingot/latent.hpp>
#include <ingot/plot/network.hpp>

#include "data/messages.hpp"

namespace ingot::plot {
namespace {

interval with_margin(const series& values) {
  const auto [low, high] = std::ranges::minmax(values);
  const double margin = high > low ? (high - low) / 8 : 1;
  return {low - margin, high + margin};
}

std::string input_name(const dataset& data, std::size_t index) {
  const std::vector<column>& features = data.schema.features;
  return features.size() == 2 ? features[index].name : fmt::format("input {}", index + 1);
}

series classes_of(const dataset& data) {
  if (data.targets.empty() || data.targets.width() != 1)
    io::refuse("cannot plot rows by class unless each has one target");
  return data.targets.column(0);
}

}  // namespace

line loss_curve(const fit_report& report, std::string label) {
  line curve{.label = std::move(label), .markers = report.history.size() < 20};
  for (const progress& check : report.history) {
    curve.x.push_back(check.epoch);
    curve.y.push_back(check.training_loss);
  }
  return curve;
}

panel loss_curves(const any_network& network, const fit_report& report) {
  const line training = loss_curve(report, "training");
  const bool all_positive = std::ranges::all_of(report.history, [](const progress& check) {
    return check.training_loss > 0 && check.validation_loss.value_or(1) > 0;
  });
  const ingot_table& table = network.table();
  panel curves{.title = table.name, .x = {"epoch"}, .y = {table.loss, all_positive}, .marks = {training}};
  if (!report.kept.validation_loss) return curves;

  line validation{.x = training.x, .label = "validation", .markers = training.markers};
  for (const progress& check : report.history) validation.y.push_back(*check.validation_loss);
  curves.marks.emplace_back(validation);
  curves.marks.emplace_back(
      points{.x = {report.kept.epoch}, .y = {*report.kept.validation_loss}, .label = "kept"});
  return curves;
}

panel decision_boundary(const any_network& network, const dataset& data,
                        const std::vector<std::string>& labels) {
  const ingot_table& table = network.table();
  if (table.input.size != 2 || table.output.size > 2 || labels.size() != 2 || data.inputs.width() != 2)
    io::refuse("a decision boundary takes two inputs and two classes");
  const points rows = scatter(data.inputs);
  panel picture{.title = table.name,
                .x = {input_name(data, 0)},
                .y = {input_name(data, 1)},
                .colour = {.label = "probability of " + labels[1], .range = interval{0, 1}},
                .marks = by_class(rows, classes_of(data), labels)};

  field surface{.x = with_margin(rows.x), .y = with_margin(rows.y), .columns = 150, .contour = 0.5};
  // The grid is of floats, so it is laid out from its corner.
  samples places = make_samples(
      grid({0, surface.x.high - surface.x.low}, {0, surface.y.high - surface.y.low}, surface.columns), {2});
  places.origins = {surface.x.low, surface.y.low};
  surface.values = predict(network, places).column(table.output.size - 1);
  picture.marks.insert(picture.marks.begin(), surface);
  return picture;
}

panel hidden_space(const any_network& network, const dataset& data, std::string_view tap,
                   const std::vector<std::string>& labels) {
  return {.title = fmt::format("{} at the tap {}", network.table().name, io::quote(tap)),
          .x = {"unit 1"},
          .y = {"unit 2"},
          .z = {"unit 3"},
          .marks = by_class(scatter(encode(network, data.inputs, tap)), classes_of(data), labels)};
}

points scatter(const samples& rows) {
  if (rows.width() != 2 && rows.width() != 3)
    io::refuse("cannot plot rows of {} as points, which have 2 or 3", io::count_of(rows.width(), "value"));
  return {.x = rows.column(0), .y = rows.column(1), .z = rows.width() == 3 ? rows.column(2) : series{}};
}

}  // namespace ingot::plot
