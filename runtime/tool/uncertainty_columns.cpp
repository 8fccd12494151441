#include "tool/uncertainty_columns.hpp"

#include <algorithm>
#include <cmath>

#include "tool/outputs.hpp"

namespace ingot::tool {
namespace {

using column_list = std::vector<added_column>;

column_list of_numbers(const any_ensemble& model, std::optional<double> level) {
  const ingot_head& head = model.table().head;
  const std::vector<std::string> targets = target_names(model.members().front());
  column_list columns;
  const auto add_for_each_target = [&](const char* suffix, auto value) {
    for (std::size_t target = 0; target < targets.size(); ++target)
      columns.push_back({targets[target] + suffix,
                         [=](const prediction& row) -> cell { return value(row.distribution(target)); }});
  };

  const bool is_ensemble = model.size() > 1;
  const bool has_noise = gives_spread(head) || (is_ensemble && model.metadata().calibration.rows != 0);
  if (has_noise) add_for_each_target("_sigma", [](const distribution& y) { return y.sigma(); });
  if (has_noise && is_ensemble)
    add_for_each_target("_noise_sigma", [](const distribution& y) { return std::sqrt(y.noise_variance()); });
  if (is_ensemble)
    add_for_each_target("_model_sigma", [](const distribution& y) { return std::sqrt(y.model_variance()); });
  if (head.kind == INGOT_HEAD_QUANTILES && gives_shape(head))
    for (const double own : std::span(head.levels, head.components))
      columns.push_back({quantile_name(targets.front(), own),
                         [own](const prediction& row) -> cell { return row.distribution().quantile(own); }});
  for (std::size_t target = 0; level && target < targets.size(); ++target) {
    columns.push_back({targets[target] + "_low",
                       [=](const prediction& row) -> cell { return row.interval(*level, target).low; }});
    columns.push_back({targets[target] + "_high",
                       [=](const prediction& row) -> cell { return row.interval(*level, target).high; }});
  }
  return columns;
}

/// The likeliest first.
std::string spell_set(const prediction& row, double level, const std::vector<std::string>& labels) {
  std::vector<std::size_t> set;
  for (std::size_t k = 0; k < row.classes; ++k)
    if (row.set_holds(k, level)) set.push_back(k);
  std::ranges::stable_sort(set, std::greater(), [&](std::size_t k) { return row.probabilities[k]; });
  std::string text;
  for (const std::size_t k : set) text += (k == set.front() ? "" : "|") + labels[k];
  return text;
}

column_list of_classes(const predictor& model, std::optional<double> level, bool only_numbers) {
  column_list columns;
  if (model.model().table().head.kind == INGOT_HEAD_CONCENTRATION) {
    columns.push_back({"concentration", [](const prediction& row) { return concentration_of(row.outputs); }});
  } else if (model.model().size() > 1) {
    columns.push_back({"noise_entropy", &prediction::noise_entropy});
    columns.push_back({"model_entropy", &prediction::model_entropy});
  }
  if (!level) return columns;

  const std::vector<std::string> labels = class_names(model.model().members().front(), model.classes());
  if (!only_numbers)
    columns.push_back({"set", [=](const prediction& row) { return spell_set(row, *level, labels); }});
  for (std::size_t index = 0; only_numbers && index < labels.size(); ++index)
    columns.push_back({"in_" + labels[index],
                       [=](const prediction& row) { return row.set_holds(index, *level) ? 1.0 : 0.0; }});
  return columns;
}

}  // namespace

column_list uncertainty_columns(const predictor& model, std::optional<double> level, bool only_numbers) {
  column_list columns =
      model.classes() == 0 ? of_numbers(model.model(), level) : of_classes(model, level, only_numbers);
  if (level && !model.model().metadata().ranges.lows.empty())
    columns.push_back({"out_of_range", [](const prediction& row) { return row.in_range ? 0.0 : 1.0; }});
  return columns;
}

}  // namespace ingot::tool
