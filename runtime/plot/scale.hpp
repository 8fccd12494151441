#pragma once

#include <ingot/plot/figure.hpp>

#include <optional>

namespace ingot::plot {

/// An axis and the extent of the values on it. gnuplot is always given a range, since it fails on an empty
/// one.
class scale {
 public:
  explicit scale(const axis& settings);

  bool can_show(double value) const;
  /// Ignores what it cannot show.
  void include(double value);
  /// The range will have no margin.
  void fit_tightly() { margin_ = 0; }

  bool is_used() const { return seen_.has_value(); }
  /// Never empty.
  interval range() const;

 private:
  bool log_;
  std::optional<interval> fixed_, seen_;
  double margin_ = 0.04;
};

}  // namespace ingot::plot
