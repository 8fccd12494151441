#include "plot/scale.hpp"

#include "data/messages.hpp"

#include <algorithm>
#include <cmath>

namespace ingot::plot {

scale::scale(const axis& settings) : log_(settings.log), fixed_(settings.range) {
  if (fixed_ && (!can_show(fixed_->low) || !can_show(fixed_->high) || fixed_->low == fixed_->high)) {
    io::refuse("an axis cannot run from {} to {}", fixed_->low, fixed_->high);
  }
}

bool scale::can_show(double value) const {
  constexpr double largest = 1e100;  // leaves room for margins and for gnuplot's arithmetic
  return value < largest && value > (log_ ? 1 / largest : -largest);
}

void scale::include(double value) {
  if (!can_show(value)) return;
  seen_ =
      seen_ ? interval{std::min(seen_->low, value), std::max(seen_->high, value)} : interval{value, value};
}

interval scale::range() const {
  if (fixed_) return *fixed_;
  if (!seen_) return log_ ? interval{1, 10} : interval{0, 1};
  const double low = log_ ? std::log(seen_->low) : seen_->low,
               high = log_ ? std::log(seen_->high) : seen_->high;
  const double size = std::max(std::abs(high), log_ ? 1 : 1e-100);
  const double room = high - low > 1e-12 * size ? margin_ * (high - low) : high == 0 ? 1 : size / 10;
  return log_ ? interval{std::exp(low - room), std::exp(high + room)} : interval{low - room, high + room};
}

}  // namespace ingot::plot
