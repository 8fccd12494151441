// Applies a calibration to one row. Allocates nothing and needs nothing.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace ingot {

/// All that a prediction needs of a calibration. The members are those of `ingot::calibration`.
struct calibration_view {
  const double* scores = nullptr;
  std::size_t score_count = 0;  ///< for each target
  const double* noise = nullptr;
  double temperature = 1;
  const double* weights = nullptr;
  const double* biases = nullptr;

  bool changes_probabilities() const noexcept { return temperature != 1 || weights != nullptr; }
};

/// The least and the greatest value of each channel of the inputs. With no channels, all rows are within.
struct range_view {
  const double* lows = nullptr;
  const double* highs = nullptr;
  std::size_t channels = 0;
};

template <class Real>
bool is_in_range(const range_view& ranges, const Real* row, std::size_t size) noexcept {
  bool within = true;
  for (std::size_t channel = 0; channel < ranges.channels; ++channel)
    for (const Real* end = row + size / ranges.channels; row != end; ++row)
      within &= *row >= ranges.lows[channel] && *row <= ranges.highs[channel];
  return within;
}

/// What bounds an interval that the calibration cannot give. Spelled in bits, as -ffast-math bans the name.
inline constexpr auto unbounded = std::bit_cast<double>(std::uint64_t{0x7ff} << 52);

/// Which of `count` rising scores, from 1, a new score stays under with probability `level`: the ceiling of
/// (count + 1) · level. The product is shaved first, since 100 · 0.55 comes to 55.00000000000001.
inline std::size_t conformal_rank(std::size_t count, double level) noexcept {
  if (!(level > 0 && level < 1)) return count + 1;
  return static_cast<std::size_t>(std::ceil(static_cast<double>(count + 1) * level * (1 - 1e-7)));
}

/// The score of that rank, or null if there are too few scores.
inline const double* conformal_score(const calibration_view& calibration, double level,
                                     std::size_t target = 0) noexcept {
  const std::size_t count = calibration.score_count, rank = conformal_rank(count, level);
  return rank <= count ? calibration.scores + target * count + rank - 1 : nullptr;
}

namespace detail {

template <class Real>
double largest_of(const Real* values, std::size_t size) noexcept {
  double largest = values[0];
  for (std::size_t i = 1; i < size; ++i) largest = values[i] > largest ? values[i] : largest;
  return largest;
}

template <class Real>
double log_sum_exp(const Real* logits, std::size_t size) noexcept {
  const double largest = largest_of(logits, size);
  double sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum += std::exp(logits[i] - largest);
  return largest + std::log(sum);
}

template <class From, class To>
void softmax(const From* logits, double factor, To* probabilities, std::size_t size) noexcept {
  const double largest = largest_of(logits, size);
  double sum = 0;
  for (std::size_t i = 0; i < size; ++i)
    sum += probabilities[i] = std::exp(static_cast<To>((logits[i] - largest) * factor));
  for (std::size_t i = 0; i < size; ++i) probabilities[i] = static_cast<To>(probabilities[i] / sum);
}

template <class From, class To>
void calibrate_classes(const calibration_view& calibration, const From* logits, To* probabilities,
                       std::size_t classes) noexcept {
  if (calibration.weights == nullptr)
    return softmax(logits, 1 / calibration.temperature, probabilities, classes);
  const double normaliser = log_sum_exp(logits, classes);
  for (std::size_t i = 0; i < classes; ++i) {
    double sum = calibration.biases[i];
    for (std::size_t j = 0; j < classes; ++j)
      sum += calibration.weights[i * classes + j] * (logits[j] - normaliser);
    probabilities[i] = static_cast<To>(sum);
  }
  softmax(probabilities, 1, probabilities, classes);
}

}  // namespace detail

/// Turns the values at the tap "logits" into calibrated outputs, in other memory. A `size` of 1 is a sigmoid.
template <class From, class To>
void calibrate_logits(const calibration_view& calibration, const From* logits, To* outputs,
                      std::size_t size) noexcept {
  if (size > 1) return detail::calibrate_classes(calibration, logits, outputs, size);
  const From both[2] = {0, logits[0]};
  To probabilities[2];
  detail::calibrate_classes(calibration, both, probabilities, 2);
  outputs[0] = probabilities[1];
}

}  // namespace ingot
