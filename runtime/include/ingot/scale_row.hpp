// Carries one row between the user's units and the network's. Allocates nothing and needs nothing.
#pragma once

#include <cmath>
#include <cstddef>

namespace ingot {

/// How the offset and the spread of some values are measured.
enum class scale_method {
  none,      ///< 0 and 1
  standard,  ///< the mean and the standard deviation
  minmax     ///< the minimum and the range
};

/// `scaled = (value - offset) / spread`, in double, so that 1700000000.25 keeps its quarter.
struct unit {
  double offset = 0, spread = 1;
};

/// A unit for each channel of a row, as parallel arrays. With no channels, values pass unchanged.
struct unit_view {
  const double* offsets = nullptr;
  const double* spreads = nullptr;
  const double* inverse_spreads = nullptr;
  std::size_t channels = 0;
};

/// All that a prediction needs of a network's scaling.
struct scaling_view {
  unit_view inputs{}, outputs{};
  /// Unless `none`, each row is measured on its own and `inputs` is unused.
  scale_method by_row = scale_method::none;
  /// An autoencoder's outputs are in the unit of the row that they reconstruct.
  bool outputs_by_row = false;

  bool changes_inputs() const noexcept { return inputs.channels != 0 || by_row != scale_method::none; }
  bool changes_outputs() const noexcept { return outputs.channels != 0 || outputs_by_row; }
};

/// The unit of `size` values. A constant row has a spread of 1.
template <class Real>
unit measure_row(scale_method method, const Real* row, std::size_t size) noexcept {
  double low = row[0], high = row[0], sum = 0;
  for (std::size_t i = 0; i < size; ++i) {
    low = row[i] < low ? row[i] : low;
    high = row[i] > high ? row[i] : high;
    sum += row[i];
  }
  if (low == high) return {low, 1};
  if (method == scale_method::minmax) return {low, high - low};
  const double mean = sum / static_cast<double>(size);
  double squares = 0;
  for (std::size_t i = 0; i < size; ++i) squares += (row[i] - mean) * (row[i] - mean);
  return {mean, std::sqrt(squares / static_cast<double>(size))};
}

namespace detail {

/// to[i] = convert(from[i], the channel of i). A vector has its own loop, which vectorises across channels.
template <class From, class To, class Convert>
inline void convert_channels(const From* __restrict from, To* __restrict to, std::size_t size,
                             std::size_t channels, Convert convert) noexcept {
  if (channels == size) {
    for (std::size_t i = 0; i < size; ++i) to[i] = static_cast<To>(convert(from[i], i));
  } else if (channels == 0) {
    for (std::size_t i = 0; i < size; ++i) to[i] = static_cast<To>(from[i]);
  } else {
    const std::size_t width = size / channels;
    for (std::size_t channel = 0; channel < channels; ++channel, from += width, to += width)
      for (std::size_t i = 0; i < width; ++i) to[i] = static_cast<To>(convert(from[i], channel));
  }
}

}  // namespace detail

template <class Real>
inline void to_network_units(const unit_view& units, const Real* row, float* scaled,
                             std::size_t size) noexcept {
  detail::convert_channels(row, scaled, size, units.channels, [units](double value, std::size_t channel) {
    return (value - units.offsets[channel]) * units.inverse_spreads[channel];
  });
}

template <class Real>
inline void to_user_units(const unit_view& units, const float* scaled, Real* row, std::size_t size) noexcept {
  detail::convert_channels(scaled, row, size, units.channels, [units](double value, std::size_t channel) {
    return value * units.spreads[channel] + units.offsets[channel];
  });
}

/// Scales a row of inputs. Returns the row's own unit, which `unscale_outputs` takes.
template <class Real>
inline unit scale_inputs(const scaling_view& scaling, const Real* row, float* scaled,
                         std::size_t size) noexcept {
  if (scaling.by_row == scale_method::none) {
    to_network_units(scaling.inputs, row, scaled, size);
    return {};
  }
  const unit own = measure_row(scaling.by_row, row, size);
  const double inverse = 1 / own.spread;
  to_network_units({&own.offset, &own.spread, &inverse, 1}, row, scaled, size);
  return own;
}

template <class Real>
inline void unscale_outputs(const scaling_view& scaling, unit of_inputs, const float* scaled, Real* row,
                            std::size_t size) noexcept {
  if (scaling.outputs_by_row)
    to_user_units({&of_inputs.offset, &of_inputs.spread, nullptr, 1}, scaled, row, size);
  else
    to_user_units(scaling.outputs, scaled, row, size);
}

}  // namespace ingot
