// Split conformal prediction: the errors of rows that training never saw bound those of new rows.
#include <algorithm>
#include <cmath>
#include <ingot/uncertainty/calibrate.hpp>
#include <ingot/uncertainty/predictor.hpp>

#include "data/messages.hpp"
#include "network/roles.hpp"
#include "uncertainty/fit_probabilities.hpp"
#include "uncertainty/targets.hpp"

namespace ingot {

using namespace internal;

namespace {

using score_list = std::vector<double>;

/// Of many scores it keeps those that the levels 1 / (count + 1), 2 / (count + 1) and so on would pick.
/// A level between two of these then gets the higher one's score.
void keep_scores(std::vector<score_list> lists, calibration& result) {
  constexpr std::size_t fewest = 99, most_in_all = 20'000;
  const std::size_t rows = lists.front().size();
  std::size_t count = 9999;
  while (count > fewest && std::min(count, rows) * lists.size() > most_in_all) count /= 10;
  count = std::min(count, rows);
  for (score_list& list : lists) {
    std::ranges::sort(list);
    for (std::size_t k = 1; k <= count; ++k)
      result.scores.push_back(list[((rows + 1) * k + count) / (count + 1) - 1]);
  }
  result.rows = rows;
  result.score_count = count;
}

double checked(double score, std::size_t row) {
  if (!std::isfinite(score)) io::refuse("the prediction for calibration row {} is not finite", row + 1);
  return score;
}

std::vector<double> measure_noise(predictor& model, const dataset& data, const known_targets& targets) {
  std::vector<double> noise(model.model().table().head.targets);
  model.for_each(data, [&](std::size_t row, const prediction& predicted) {
    for (std::size_t target = 0; target < noise.size(); ++target)
      noise[target] += checked(std::pow(predicted.mean(target) - targets.value(row, target), 2), row);
  });
  for (double& each : noise) each = std::sqrt(each / static_cast<double>(data.rows()));
  return noise;
}

calibration calibrate_numbers(predictor& model, const dataset& data, const known_targets& targets) {
  const ingot_head& head = model.model().table().head;
  constexpr std::size_t most_targets = 10'000;
  if (head.targets > most_targets)
    io::refuse("at most {} targets can be calibrated, but the model has {}", most_targets, head.targets);
  calibration result;
  if (!gives_spread(head)) result.noise = measure_noise(model, data, targets);
  std::vector<score_list> scores(head.targets);
  model.for_each(data, [&](std::size_t row, const prediction& predicted) {
    row_outputs outputs = predicted.outputs;
    outputs.noise = result.view().noise;
    for (std::size_t target = 0; target < scores.size(); ++target)
      scores[target].push_back(checked(conformity_score(outputs, target, targets.value(row, target)), row));
  });
  keep_scores(std::move(scores), result);
  return result;
}

calibration calibrate_boxed_classes(predictor& model, const dataset& data, const known_targets& targets) {
  score_list scores;
  model.for_each(data, [&](std::size_t row, const prediction& predicted) {
    const double probability = predicted.probabilities[targets.classes()[row]];
    scores.push_back(checked(class_score(probability, concentration_of(predicted.outputs)), row));
  });
  calibration result;
  keep_scores({std::move(scores)}, result);
  return result;
}

/// Each half of the rows is scored with probabilities fitted to the other, since its own would flatter it.
calibration calibrate_classes(predictor& model, const dataset& data, const known_targets& targets,
                              calibration_method method) {
  constexpr std::size_t most_for_dirichlet = 100;
  if (method == calibration_method::dirichlet && model.classes() > most_for_dirichlet)
    io::refuse("Dirichlet calibration takes at most {} classes, but the model has {}: use a temperature",
               most_for_dirichlet, model.classes());
  std::vector<labelled_row> rows(data.rows());
  const std::size_t half = (rows.size() + 1) / 2;
  model.for_each(data, [&](std::size_t row, const prediction& predicted) {
    labelled_row& place = rows[row % 2 * half + row / 2];  // so that sorted rows give like halves
    for (std::size_t k = 0; k < predicted.classes; ++k)
      place.log_probabilities.push_back(checked(predicted.logits[k], row));
    place.label = targets.classes()[row];
  });

  score_list scores;
  std::vector<double> probabilities(model.classes());
  const auto score = [&](std::span<const labelled_row> scored, std::span<const labelled_row> fitted) {
    const calibration other = fit_probabilities(method, fitted);
    for (const auto& [logs, label] : scored) {
      calibrate_logits(other.view(), logs.data(), probabilities.data(), logs.size());
      scores.push_back(class_score(probabilities[label]));
    }
  };
  score(std::span(rows).first(half), std::span(rows).subspan(half));
  score(std::span(rows).subspan(half), std::span(rows).first(half));
  calibration result = fit_probabilities(method, rows);
  keep_scores({std::move(scores)}, result);
  return result;
}

calibration measure(const any_ensemble& ensemble, const dataset& data, const calibrate_options& options) {
  const ingot_table& table = ensemble.table();
  const known_targets targets(ensemble, data);
  predictor model(ensemble, options.threads);
  if (!targets.are_classes() && (model.classes() != 0 || has_loss(table, "binary_cross_entropy")))
    io::refuse("{} gives probabilities, so it is calibrated only on one target of classes", table.name);
  if (output_classes(table) != 0)
    return calibrate_classes(model, data, targets, options.method.value_or(calibration_method::temperature));
  if (options.method.value_or(calibration_method::none) != calibration_method::none)
    io::refuse("{} has no probabilities of its own for that method to change", table.name);
  return targets.are_classes() ? calibrate_boxed_classes(model, data, targets)
                               : calibrate_numbers(model, data, targets);
}

template <class Model>
void replace_calibration(Model& model, const dataset& data, const calibrate_options& options) {
  metadata described = model.metadata();
  described.calibration = measure(model, data, options);
  model.set_metadata(std::move(described));
}

}  // namespace

void calibrate(any_network& network, const dataset& data, const calibrate_options& options) {
  replace_calibration(network, data, options);
}

void calibrate(any_ensemble& ensemble, const dataset& data, const calibrate_options& options) {
  replace_calibration(ensemble, data, options);
}

}  // namespace ingot
