#include "uncertainty/fit_probabilities.hpp"

#include <cmath>

#include "uncertainty/minimise.hpp"

namespace ingot::internal {
namespace {

using vector = std::vector<double>;

/// Returns the cross-entropy of `logits`, and replaces them with its gradient.
double cross_entropy(vector& logits, std::size_t label) {
  const double normaliser = detail::log_sum_exp(logits.data(), logits.size());
  const double loss = normaliser - logits[label];
  for (double& logit : logits) logit = std::exp(logit - normaliser);
  logits[label] -= 1;
  return loss;
}

/// Minus the log of a standard normal prior. The parameters are in units of their prior deviations.
double prior(const vector& point, vector& gradient) {
  double sum = 0;
  for (std::size_t i = 0; i < point.size(); ++i) {
    sum += point[i] * point[i] / 2;
    gradient[i] += point[i];
  }
  return sum;
}

double fit_temperature(std::span<const labelled_row> rows) {
  constexpr double deviation = 0.5;  // of its logarithm
  vector logits;
  const auto loss = [&](const vector& point, vector& gradient) {
    const double factor = std::exp(-deviation * point[0]);
    double sum = prior(point, gradient);
    for (const auto& [logs, label] : rows) {
      logits = logs;
      for (double& logit : logits) logit *= factor;
      sum += cross_entropy(logits, label);
      for (std::size_t k = 0; k < logs.size(); ++k) gradient[0] -= deviation * factor * logs[k] * logits[k];
    }
    return sum;
  };
  return std::exp(deviation * minimise(loss, {0})[0]);
}

/// Starts from temperature scaling, and as in Kull et al. trusts the entries off the diagonal least.
calibration fit_dirichlet(std::span<const labelled_row> rows) {
  const std::size_t classes = rows.front().log_probabilities.size(), entries = classes * classes;
  const double factor = 1 / fit_temperature(rows);
  constexpr double bias_deviation = 0.5;
  const double on_diagonal = 0.2 * factor, off_diagonal = on_diagonal / static_cast<double>(classes);
  const auto deviation = [&](std::size_t entry) {
    return entry % (classes + 1) == 0 ? on_diagonal : off_diagonal;
  };
  const auto layer_at = [&](const vector& point) {
    calibration layer{.weights = vector(entries), .biases = vector(classes)};
    for (std::size_t entry = 0; entry < entries; ++entry)
      layer.weights[entry] = deviation(entry) * point[entry];
    for (std::size_t k = 0; k < classes; ++k) {
      layer.weights[k * (classes + 1)] += factor;
      layer.biases[k] = bias_deviation * point[entries + k];
    }
    return layer;
  };

  const auto loss = [&](const vector& point, vector& gradient) {
    const calibration layer = layer_at(point);
    vector logits(classes);
    double sum = 0;
    for (const auto& [logs, label] : rows) {
      logits = layer.biases;
      for (std::size_t j = 0; j < classes; ++j)
        for (std::size_t i = 0; i < classes; ++i) logits[i] += layer.weights[i * classes + j] * logs[j];
      sum += cross_entropy(logits, label);
      for (std::size_t i = 0; i < classes; ++i) {
        const double slope = logits[i];
        for (std::size_t j = 0; j < classes; ++j) gradient[i * classes + j] += slope * logs[j];
        gradient[entries + i] += bias_deviation * slope;
      }
    }
    for (std::size_t entry = 0; entry < entries; ++entry) gradient[entry] *= deviation(entry);
    return sum + prior(point, gradient);
  };
  return layer_at(minimise(loss, vector(entries + classes)));
}

}  // namespace

calibration fit_probabilities(calibration_method method, std::span<const labelled_row> rows) {
  if (method == calibration_method::none || rows.empty()) return {};
  if (method == calibration_method::dirichlet) return fit_dirichlet(rows);
  return {.temperature = fit_temperature(rows)};
}

}  // namespace ingot::internal
