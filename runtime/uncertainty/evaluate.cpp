#include <algorithm>
#include <array>
#include <cmath>
#include <ingot/uncertainty/evaluate.hpp>
#include <ingot/uncertainty/predictor.hpp>

#include "uncertainty/targets.hpp"

namespace ingot {

using namespace internal;

namespace {

class average {
 public:
  void add(double value) {
    sum_ += value;
    ++count_;
  }

  std::size_t count() const { return count_; }
  std::optional<double> value() const {
    return count_ == 0 ? std::nullopt : std::optional(sum_ / static_cast<double>(count_));
  }
  std::optional<double> root() const { return count_ == 0 ? value() : std::sqrt(*value()); }

 private:
  double sum_ = 0;
  std::size_t count_ = 0;
};

double distance_from_diagonal(const std::vector<reliability_point>& points) {
  double sum = 0, rows = 0;
  for (const reliability_point& point : points) {
    sum += static_cast<double>(point.rows) * std::abs(point.observed - point.predicted);
    rows += static_cast<double>(point.rows);
  }
  return sum / rows;
}

/// Of one target.
class number_scorer {
 public:
  void add_error(double predicted, double y) {
    squared_error_.add((predicted - y) * (predicted - y));
    absolute_error_.add(std::abs(predicted - y));
    // Welford's update, which a large mean does not spoil.
    const double step = y - mean_;
    mean_ += step / static_cast<double>(squared_error_.count());
    squared_deviation_.add(step * (y - mean_));
  }

  void add_distribution(const distribution& predicted, double y) {
    nll_.add(-predicted.log_density(y));
    crps_.add(crps(predicted, y));
    const double place = predicted.cumulative(y);
    for (std::size_t i = 0; i < below_.size(); ++i) below_[i].add(place <= level_of(i) ? 1 : 0);
    noise_.add(predicted.noise_variance());
  }

  void add_disagreement(const distribution& predicted) { model_.add(predicted.model_variance()); }

  void add_interval(const prediction_interval& interval, double y) {
    coverage_.add(interval.holds(y) ? 1 : 0);
    width_.add(interval.width());
  }

  scores result() const {
    scores all{.rmse = squared_error_.root(),
               .mae = absolute_error_.value(),
               .nll = nll_.value(),
               .crps = crps_.value(),
               .coverage = coverage_.value(),
               .width = width_.value(),
               .model_sigma = model_.root()};
    if (squared_deviation_.value() > 0) all.r2 = 1 - *squared_error_.value() / *squared_deviation_.value();
    if (all.model_sigma) all.noise_sigma = noise_.root();
    if (!all.nll) return all;
    for (std::size_t i = 0; i < below_.size(); ++i)
      all.reliability.push_back({level_of(i), *below_[i].value(), below_[i].count()});
    all.calibration_error = distance_from_diagonal(all.reliability);
    return all;
  }

 private:
  static double level_of(std::size_t index) { return static_cast<double>(index + 1) / 20; }

  double mean_ = 0;
  average squared_error_, absolute_error_, squared_deviation_, nll_, crps_, coverage_, width_, noise_, model_;
  std::array<average, 19> below_;
};

/// Roots of mean squares are pooled as such.
scores mean_of(const std::vector<scores>& targets) {
  scores all;
  for (const auto figure : {&scores::mae, &scores::r2, &scores::nll, &scores::crps, &scores::coverage,
                            &scores::width, &scores::calibration_error}) {
    average values;
    for (const scores& target : targets)
      if (target.*figure) values.add(*(target.*figure));
    all.*figure = values.value();
  }
  for (const auto figure : {&scores::rmse, &scores::noise_sigma, &scores::model_sigma}) {
    average squares;
    for (const scores& target : targets)
      if (target.*figure) squares.add(std::pow(*(target.*figure), 2));
    all.*figure = squares.root();
  }
  all.reliability = targets.front().reliability;
  for (std::size_t i = 0; i < all.reliability.size(); ++i) {
    average observed;
    for (const scores& target : targets) observed.add(target.reliability[i].observed);
    all.reliability[i].observed = *observed.value();
  }
  return all;
}

void score_numbers(predictor& model, const dataset& data, const known_targets& targets, double level,
                   evaluation& result) {
  std::vector<number_scorer> scorers(model.model().table().head.targets);
  model.for_each(data, [&](std::size_t row, const prediction& predicted) {
    result.out_of_range += predicted.in_range ? 0 : 1;
    const bool has_spread = gives_spread(predicted.outputs.head) || predicted.outputs.noise != nullptr;
    for (std::size_t target = 0; target < scorers.size(); ++target) {
      number_scorer& scorer = scorers[target];
      const double y = targets.value(row, target);
      scorer.add_error(predicted.mean(target), y);
      if (predicted.classes != 0) continue;
      const distribution spread = predicted.distribution(target);
      if (predicted.outputs.members > 1) scorer.add_disagreement(spread);
      if (!has_spread) continue;
      scorer.add_distribution(spread, y);
      if (!result.calibrated)
        scorer.add_interval({spread.quantile((1 - level) / 2), spread.quantile((1 + level) / 2)}, y);
      else if (conformal_score(predicted.calibration, level) != nullptr)
        scorer.add_interval(predicted.interval(level, target), y);
    }
  });
  for (const number_scorer& scorer : scorers) result.targets.push_back(scorer.result());
  static_cast<scores&>(result) = mean_of(result.targets);
}

class class_scorer {
 public:
  void add(const prediction& predicted, std::size_t label, double level) {
    const std::span probabilities(predicted.probabilities, predicted.classes);
    const std::size_t best = predicted.likeliest;
    const double is_right = best == label ? 1 : 0, confidence = probabilities[best];
    accuracy_.add(is_right);
    nll_.add(class_score(probabilities[label]));
    double squares = 1 - 2 * probabilities[label];
    for (const double probability : probabilities) squares += probability * probability;
    brier_.add(probabilities.size() == 2 ? squares / 2 : squares);

    const auto bin = confidence < 1 ? static_cast<std::size_t>(confidence * bins) : bins - 1;
    confidence_in_[bin].add(confidence);
    accuracy_in_[bin].add(is_right);

    if (conformal_score(predicted.calibration, level) == nullptr) return;
    double size = 0;
    for (std::size_t k = 0; k < probabilities.size(); ++k) size += predicted.set_holds(k, level) ? 1 : 0;
    coverage_.add(predicted.set_holds(label, level) ? 1 : 0);
    size_.add(size);
  }

  scores result() const {
    scores all{.accuracy = accuracy_.value(),
               .brier = brier_.value(),
               .nll = nll_.value(),
               .coverage = coverage_.value(),
               .width = size_.value()};
    for (std::size_t bin = 0; bin < bins; ++bin)
      if (const std::size_t rows = accuracy_in_[bin].count(); rows != 0)
        all.reliability.push_back({*confidence_in_[bin].value(), *accuracy_in_[bin].value(), rows});
    all.calibration_error = distance_from_diagonal(all.reliability);
    return all;
  }

 private:
  static constexpr std::size_t bins = 15;

  average accuracy_, nll_, brier_, coverage_, size_;
  std::array<average, bins> confidence_in_, accuracy_in_;
};

void score_classes(predictor& model, const dataset& data, const known_targets& targets, double level,
                   evaluation& result) {
  class_scorer scorer;
  result.confusion.assign(model.classes(), std::vector<std::size_t>(model.classes()));
  model.for_each(data, [&](std::size_t row, const prediction& predicted) {
    result.out_of_range += predicted.in_range ? 0 : 1;
    ++result.confusion[targets.classes()[row]][predicted.likeliest];
    scorer.add(predicted, targets.classes()[row], level);
  });
  static_cast<scores&>(result) = scorer.result();
}

}  // namespace

evaluation evaluate(const any_ensemble& model, const dataset& data, const evaluate_options& options) {
  const known_targets targets(model, data);
  predictor predict(model, options.threads);
  if (!(options.level > 0 && options.level < 1)) predict.check_level(options.level);
  evaluation result;
  result.rows = data.rows();
  result.calibrated = model.metadata().calibration.rows != 0;
  (targets.are_classes() ? score_classes : score_numbers)(predict, data, targets, options.level, result);
  return result;
}

}  // namespace ingot
