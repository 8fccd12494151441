#pragma once

#include <ingot/plot/figure.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace ingot::plot {

using rgb = std::array<double, 3>;  // from 0 to 255

/// The colour of a mark, as gnuplot spells it. The palette repeats.
std::string mark_colour(std::size_t index);

/// Maps values to colours.
class colour_scale {
 public:
  /// From dark to light.
  static colour_scale sequential(interval range);
  /// From blue to orange, through white at zero.
  static colour_scale diverging(interval range);
  /// Pale blue below `boundary` and pale orange above, as a ground for points.
  static colour_scale two_regions(interval range, double boundary);

  interval range() const { return range_; }
  rgb colour(double value) const;
  /// From 0 at the centre, or else at the low end, to 1.
  double strength(double value) const;
  /// The argument of `set palette defined`.
  std::string palette() const;

 private:
  colour_scale(std::span<const unsigned> stops, interval range, std::optional<double> centre);
  double fraction(double value) const;

  interval range_;
  bool diverges_;
  std::span<const unsigned> stops_;
};

}  // namespace ingot::plot
