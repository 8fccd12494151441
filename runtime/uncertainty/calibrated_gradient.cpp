#include "uncertainty/calibrated_gradient.hpp"

#include <algorithm>
#include <numeric>

namespace ingot::internal {

void pull_back_calibration(const calibration_view& calibration, const float* logits, float* cotangents,
                           float* scratch, std::size_t size) {
  if (size == 1) {
    const float both[2] = {0, logits[0]};
    float of_both[2] = {0, cotangents[0]}, room[2];
    pull_back_calibration(calibration, both, of_both, room, 2);
    cotangents[0] = of_both[1];
    return;
  }

  // Through the last softmax: p ∘ (c - p · c).
  calibrate_logits(calibration, logits, scratch, size);
  const float mean = std::inner_product(scratch, scratch + size, cotangents, 0.0f);
  for (std::size_t i = 0; i < size; ++i) scratch[i] *= cotangents[i] - mean;
  if (calibration.weights == nullptr) {
    for (std::size_t i = 0; i < size; ++i)
      cotangents[i] = static_cast<float>(scratch[i] / calibration.temperature);
    return;
  }

  // Through the weights, then through log softmax: c - softmax(logits) · Σ c.
  std::fill_n(cotangents, size, 0.0f);
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j < size; ++j)
      cotangents[j] += static_cast<float>(calibration.weights[i * size + j] * scratch[i]);
  const float total = std::accumulate(cotangents, cotangents + size, 0.0f);
  detail::softmax(logits, 1, scratch, size);
  for (std::size_t j = 0; j < size; ++j) cotangents[j] -= scratch[j] * total;
}

}  // namespace ingot::internal
