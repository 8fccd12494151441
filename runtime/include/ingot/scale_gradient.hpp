// Carries one row's gradient through its scaling and calibration. Allocates nothing and needs nothing.
#pragma once

#include <cstddef>
#include <ingot/scale_row.hpp>
#include <ingot/uncertainty/calibrate_row.hpp>

namespace ingot {

/// A row as a gradient kernel saw it and answered.
struct scaled_row {
  unit own;  ///< from `scale_inputs`
  const float *inputs, *outputs, *gradient;
  std::size_t input_size, output_size;
};

namespace detail {

/// to[i] = from[i] * factors[the channel of i]
template <class From, class To>
void stretch(const From* from, To* to, std::size_t size, const double* factors,
             std::size_t channels) noexcept {
  convert_channels(from, to, size, channels,
                   [factors](double value, std::size_t channel) { return value * factors[channel]; });
}

/// The gradient with respect to a row's own unit.
struct unit_gradient {
  double offset = 0, spread = 0;

  /// Adds the share of `values = offset + spread * scaled`, whose cotangents are `weights * factor`.
  template <class Real>
  void add(const Real* weights, const float* scaled, std::size_t size, double factor) noexcept {
    for (std::size_t i = 0; i < size; ++i) {
      offset += factor * weights[i];
      spread += factor * weights[i] * scaled[i];
    }
  }

  /// Passes it on to the values that the unit was measured on.
  template <class Real>
  void pass_on(scale_method method, const float* scaled, Real* gradient, std::size_t size) const noexcept {
    if (method != scale_method::minmax) {
      for (std::size_t i = 0; i < size; ++i)
        gradient[i] += static_cast<Real>((offset + spread * scaled[i]) / static_cast<double>(size));
      return;
    }
    std::size_t least = 0, greatest = 0;
    for (std::size_t i = 1; i < size; ++i) {
      if (scaled[i] < scaled[least]) least = i;
      if (scaled[i] > scaled[greatest]) greatest = i;
    }
    gradient[least] += static_cast<Real>(offset - spread);
    gradient[greatest] += static_cast<Real>(spread);
  }
};

inline void pull_back_classes(const calibration_view& calibration, const float* logits, float* cotangents,
                              float* scratch, std::size_t size) noexcept {
  // Through the last softmax: p ∘ (c - p · c).
  calibrate_classes(calibration, logits, scratch, size);
  float mean = 0;
  for (std::size_t i = 0; i < size; ++i) mean += scratch[i] * cotangents[i];
  for (std::size_t i = 0; i < size; ++i) scratch[i] *= cotangents[i] - mean;
  if (calibration.weights == nullptr) {
    for (std::size_t i = 0; i < size; ++i)
      cotangents[i] = static_cast<float>(scratch[i] / calibration.temperature);
    return;
  }

  // Through the weights, then through log softmax: c - softmax(logits) · Σ c.
  float total = 0;
  for (std::size_t j = 0; j < size; ++j) {
    double sum = 0;
    for (std::size_t i = 0; i < size; ++i) sum += calibration.weights[i * size + j] * scratch[i];
    total += cotangents[j] = static_cast<float>(sum);
  }
  softmax(logits, 1, scratch, size);
  for (std::size_t j = 0; j < size; ++j) cotangents[j] -= scratch[j] * total;
}

}  // namespace detail

/// Turns the cotangent of outputs in the user's units into that of the network's.
template <class Real>
void scale_cotangent(const scaling_view& scaling, unit own, const Real* cotangent, float* scaled,
                     std::size_t size) noexcept {
  if (scaling.outputs_by_row)
    detail::stretch(cotangent, scaled, size, &own.spread, 1);
  else
    detail::stretch(cotangent, scaled, size, scaling.outputs.spreads, scaling.outputs.channels);
}

/// Replaces the cotangents of `calibrate_logits`'s outputs with those of its logits. `scratch` has `size`
/// floats too.
inline void pull_back_calibration(const calibration_view& calibration, const float* logits, float* cotangents,
                                  float* scratch, std::size_t size) noexcept {
  if (size > 1) return detail::pull_back_classes(calibration, logits, cotangents, scratch, size);
  const float both[2] = {0, logits[0]};
  float of_both[2] = {0, cotangents[0]}, room[2];
  detail::pull_back_classes(calibration, both, of_both, room, 2);
  cotangents[0] = of_both[1];
}

/// The gradient in the user's units, for the `cotangent` that `scale_cotangent` was given.
template <class Cotangent, class Real>
void unscale_gradient(const scaling_view& scaling, const scaled_row& row, const Cotangent* cotangent,
                      Real* gradient) noexcept {
  const std::size_t size = row.input_size;
  if (scaling.by_row == scale_method::none) {
    return detail::stretch(row.gradient, gradient, size, scaling.inputs.inverse_spreads,
                           scaling.inputs.channels);
  }
  const double inverse = 1 / row.own.spread;
  detail::stretch(row.gradient, gradient, size, &inverse, 1);
  detail::unit_gradient of_unit;
  of_unit.add(row.gradient, row.inputs, size, -inverse);
  if (scaling.outputs_by_row) of_unit.add(cotangent, row.outputs, row.output_size, 1);
  of_unit.pass_on(scaling.by_row, row.inputs, gradient, size);
}

}  // namespace ingot
