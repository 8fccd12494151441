// A row's outputs joined with their calibration. Allocates nothing and needs nothing.
#pragma once

#include <cmath>
#include <cstddef>
#include <ingot/uncertainty/calibrate_row.hpp>
#include <ingot/uncertainty/distribution.hpp>

namespace ingot {

struct prediction_interval {
  double low = -unbounded, high = unbounded;
  bool in_range = true;  ///< if not, the row is unlike the training data, and the interval promises nothing

  bool holds(double value) const noexcept { return low <= value && value <= high; }
  double width() const noexcept { return high - low; }
};

/// How far out `y` lies: in sigmas or, where the head gives a shape, as minus the log of the smaller tail.
inline double conformity_score(const row_outputs& row, std::size_t target, double y) noexcept {
  const distribution predicted(row, target);
  if (!gives_shape(row.head)) return std::abs(y - predicted.mean()) / predicted.sigma();
  return detail::at_least(-predicted.log_tail(y, -1), -predicted.log_tail(y, 1));
}

/// The values whose `conformity_score` is at most the calibration's at `level`. Unbounded if it has too few.
inline prediction_interval conformal_interval(const row_outputs& row, const calibration_view& calibration,
                                              double level, std::size_t target = 0) noexcept {
  const double* score = conformal_score(calibration, level, target);
  if (score == nullptr) return {};
  const distribution predicted(row, target);
  if (gives_shape(row.head)) return {predicted.tail_start(*score, -1), predicted.tail_start(*score, 1)};
  const distribution::moments summary = predicted.summary();
  const double reach = *score * std::sqrt(summary.variance());
  return {summary.mean - reach, summary.mean + reach};
}

namespace detail {

/// Calls `visit(k, log p)` for each class of a member whose outputs are logits.
template <class Visit>
void visit_classes(const row_outputs& row, std::size_t member, Visit visit) {
  const double both[2] = {0, *row.of(member)};
  const double* logits = row.head.targets == 1 ? both : row.of(member);
  const std::size_t classes = row.head.targets == 1 ? 2 : row.head.targets;
  const double normaliser = log_sum_exp(logits, classes);
  for (std::size_t k = 0; k < classes; ++k) visit(k, logits[k] - normaliser);
}

}  // namespace detail

/// The logarithms of the members' mean probabilities, where the outputs are logits. These are the logits of
/// an ensemble, which is calibrated as a whole. A sigmoid has two classes.
inline void pool_logits(const row_outputs& row, double* pooled) noexcept {
  const double share = -std::log(static_cast<double>(row.members));
  for (std::size_t member = 0; member < row.members; ++member)
    detail::visit_classes(row, member, [&](std::size_t k, double logarithm) {
      const double both[2] = {member == 0 ? 0 : pooled[k], logarithm + share};
      pooled[k] = member == 0 ? both[1] : detail::log_sum_exp(both, 2);
    });
}

/// The members' mean concentration, where the head is `concentration`; otherwise 1.
inline double concentration_of(const row_outputs& row) noexcept {
  if (row.head.kind != INGOT_HEAD_CONCENTRATION) return 1;
  double sum = 0;
  for (std::size_t member = 0; member < row.members; ++member) sum += *row.of(member);
  return sum / static_cast<double>(row.members);
}

/// How unexpected a class is. A concentration divides its sets as a sigma multiplies an interval.
inline double class_score(double probability, double concentration = 1) noexcept {
  return -concentration * std::log(detail::at_least(1e-300, probability));
}

/// All that is known of one row's target. It is a view, valid until its `predictor` is next called.
/// Targets and classes are not checked against their counts.
struct prediction {
  row_outputs outputs{};  ///< a softmax's or a sigmoid's are its logits
  calibration_view calibration{};
  bool in_range = true;  ///< whether every input lies within the training data's ranges

  std::size_t classes = 0;                ///< 0 unless the model is a classifier
  const double* logits = nullptr;         ///< from `pool_logits`
  const double* probabilities = nullptr;  ///< calibrated; round a black box, the box's own
  std::size_t likeliest = 0;

  // ---- Numbers ----

  ingot::distribution distribution(std::size_t target = 0) const noexcept {
    return ingot::distribution(outputs, target);
  }
  /// For a classifier, the probability that this output stands for.
  double mean(std::size_t target = 0) const noexcept {
    return classes == 0 ? distribution(target).mean()
                        : probabilities[classes - outputs.head.targets + target];
  }
  prediction_interval interval(double level, std::size_t target = 0) const noexcept {
    prediction_interval result;
    if (classes == 0) result = conformal_interval(outputs, calibration, level, target);
    result.in_range = in_range;
    return result;
  }

  // ---- Classes ----

  /// Whether a class is in the conformal set at `level`. The set holds the likeliest class always, and every
  /// class if the calibration has too few rows.
  bool set_holds(std::size_t label, double level) const noexcept {
    const double* score = conformal_score(calibration, level);
    return score == nullptr || class_score(probabilities[label], concentration_of(outputs)) <= *score ||
           label == likeliest;
  }

  /// The mean of the members' entropies before calibration, in nats: the classes' own overlap.
  double noise_entropy() const noexcept {
    double sum = 0;
    for (std::size_t member = 0; logits != nullptr && member < outputs.members; ++member)
      detail::visit_classes(outputs, member, [&](std::size_t, double x) { sum -= x * std::exp(x); });
    return sum / static_cast<double>(outputs.members);
  }
  /// What the members' disagreement adds to that: the mutual information of the class and the member.
  double model_entropy() const noexcept {
    double total = 0;
    for (std::size_t k = 0; logits != nullptr && k < classes; ++k) total -= logits[k] * std::exp(logits[k]);
    return detail::at_least(0, total - noise_entropy());
  }
};

}  // namespace ingot
