#include "plot/colours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ingot::plot {
namespace {

// Okabe and Ito's palette, its yellow darkened to show on white.
constexpr std::array<unsigned, 8> marks{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                        0xE69F00, 0x56B4E9, 0x000000, 0xA89F1E};
// Samples of viridis, by van der Walt and Smith.
constexpr std::array<unsigned, 5> viridis{0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
// These end in the hues of the first two marks.
constexpr std::array<unsigned, 5> blue_to_orange{0x0057B8, 0x5AAAE6, 0xF7F7F7, 0xFFA040, 0xD94400};
constexpr std::array<unsigned, 3> pale_blue_to_orange{0xBFDCEF, 0xFFFFFF, 0xFAD7B5};

}  // namespace

std::string mark_colour(std::size_t index) {
  return fmt::format("rgb '#{:06X}'", marks[index % marks.size()]);
}

colour_scale colour_scale::sequential(interval range) { return {viridis, range, std::nullopt}; }
colour_scale colour_scale::diverging(interval range) { return {blue_to_orange, range, 0}; }
colour_scale colour_scale::two_regions(interval range, double boundary) {
  return {pale_blue_to_orange, range, boundary};
}

colour_scale::colour_scale(std::span<const unsigned> stops, interval range, std::optional<double> centre)
    : range_(range), diverges_(centre.has_value()), stops_(stops) {
  if (!centre) return;
  const double reach = std::max(std::abs(range.high - *centre), std::abs(range.low - *centre));
  range_ = {*centre - reach, *centre + reach};
}

double colour_scale::fraction(double value) const {
  return std::clamp((value - range_.low) / (range_.high - range_.low), 0.0, 1.0);
}

rgb colour_scale::colour(double value) const {
  const double position = fraction(value) * static_cast<double>(stops_.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops_.size() - 2);
  const auto channel = [&](int shift) {
    return std::lerp(stops_[below] >> shift & 0xFF, stops_[below + 1] >> shift & 0xFF,
                     position - static_cast<double>(below));
  };
  return {channel(16), channel(8), channel(0)};
}

double colour_scale::strength(double value) const {
  return diverges_ ? std::abs(2 * fraction(value) - 1) : fraction(value);
}

std::string colour_scale::palette() const {
  std::string text;
  for (std::size_t i = 0; i < stops_.size(); ++i)
    text += fmt::format("{}{} '#{:06X}'", i == 0 ? "(" : ", ", i, stops_[i]);
  return text + ')';
}

}  // namespace ingot::plot
