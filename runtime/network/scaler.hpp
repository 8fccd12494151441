#pragma once

#include <ingot/metadata.hpp>
#include <ingot/scale_row.hpp>
#include <utility>
#include <vector>

namespace ingot::internal {

/// The unit of value `index` among `size`.
inline unit unit_at(const unit_view& units, std::size_t index, std::size_t size) {
  if (units.channels == 0) return {};
  const std::size_t channel = index * units.channels / size;
  return {units.offsets[channel], units.spreads[channel]};
}

/// Owns the arrays behind a `unit_view`.
class scaler {
 public:
  explicit scaler(channel_units units) : units_(std::move(units)) {
    for (const double spread : units_.spreads) inverse_spreads_.push_back(1 / spread);
  }

  unit_view view() const {
    return {units_.offsets.data(), units_.spreads.data(), inverse_spreads_.data(), inverse_spreads_.size()};
  }

 private:
  channel_units units_;
  std::vector<double> inverse_spreads_;
};

}  // namespace ingot::internal
