// The four shapes of which every predicted distribution is a mixture. Allocates nothing and needs nothing.
//
// Each gives its mean, variance and log density, and for `side` = -1 (below) or +1 (above):
//     log_tail(y, side)        the log of the probability on that side of y
//     reach(surprise, side)    a point with at most exp(-surprise) on that side of it
// Logarithms keep a value a thousand sigmas out distinct from one a hundred out.
#pragma once

#include <cmath>

namespace ingot::detail {

/// Stands for log 0, so that nothing here depends on infinities, which -ffast-math denies.
inline constexpr double log_zero = -1e300;
/// Stands for a width of 0. Its square is still a normal double.
inline constexpr double least_width = 1e-150;
inline constexpr double half_log_two_pi = 0.91893853320467274;

/// A NaN passes through.
inline double at_least(double floor, double value) noexcept { return value < floor ? floor : value; }
inline double log_of(double probability) noexcept {
  return probability <= 0 ? log_zero : std::log(probability);
}
/// log(1 - exp(x))
inline double log_complement(double x) noexcept { return log_of(-std::expm1(x)); }

/// The logarithm of a sum of terms that come as logarithms.
class log_sum {
 public:
  void add(double term) noexcept {
    if (term <= largest_) {
      sum_ += std::exp(term - largest_);
    } else {
      sum_ = sum_ * std::exp(largest_ - term) + 1;
      largest_ = term;
    }
  }
  double value() const noexcept { return largest_ + log_of(sum_); }

 private:
  double largest_ = log_zero, sum_ = 0;
};

/// Stirling's series. Unlike `std::lgamma` it writes no global variable.
inline double log_gamma(double x) noexcept {
  double product = 1;
  while (x < 15) product *= x++;
  const double r = 1 / (x * x);
  const double series = (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r / 1680))) / x;
  return (x - 0.5) * std::log(x) - x + half_log_two_pi + series - std::log(product);
}

struct normal_piece {
  double centre, sigma;

  double mean() const noexcept { return centre; }
  double variance() const noexcept { return sigma * sigma; }
  double log_density(double y) const noexcept {
    const double z = (y - centre) / sigma;
    return -z * z / 2 - std::log(sigma) - half_log_two_pi;
  }
  double log_tail(double y, double side) const noexcept {
    const double z = side * (y - centre) / sigma;
    if (z < 35) return std::log(std::erfc(z * 0.70710678118654752) / 2);
    const double r = 1 / (z * z);  // Mills's ratio, where erfc is about to underflow
    return -z * z / 2 - std::log(z) - half_log_two_pi + std::log1p(-r * (1 - r * (3 - 15 * r)));
  }
  double reach(double surprise, double side) const noexcept {
    return centre + side * sigma * std::sqrt(2 * surprise);
  }
};

/// Falls away from `origin`: upwards if `scale` is positive, downwards if it is negative.
struct exponential_piece {
  double origin, scale;

  double mean() const noexcept { return origin + scale; }
  double variance() const noexcept { return scale * scale; }
  double log_density(double y) const noexcept {
    const bool is_outside = scale > 0 ? y < origin : y >= origin;
    return is_outside ? log_zero : (origin - y) / scale - std::log(std::abs(scale));
  }
  double log_tail(double y, double side) const noexcept {
    const double outer = -at_least(0, (y - origin) / scale);
    return side * scale > 0 ? outer : log_complement(outer);
  }
  double reach(double surprise, double side) const noexcept {
    return side * scale > 0 ? origin + scale * surprise : origin;
  }
};

struct uniform_piece {
  double low, high;

  double width() const noexcept { return at_least(least_width, high - low); }
  double mean() const noexcept { return low + width() / 2; }
  double variance() const noexcept { return width() * width() / 12; }
  double log_density(double y) const noexcept { return y < low || y >= high ? log_zero : -std::log(width()); }
  double log_tail(double y, double side) const noexcept {
    if (y < low || y >= high) return (y < low) == (side > 0) ? 0 : log_zero;
    return log_of((side > 0 ? high - y : y - low) / width());
  }
  double reach(double /*surprise*/, double side) const noexcept { return side > 0 ? high : low; }
};

/// One probability of a Dirichlet.
struct beta_piece {
  double a, b;

  double mean() const noexcept { return a / (a + b); }
  double variance() const noexcept { return a * b / ((a + b) * (a + b) * (a + b + 1)); }
  double log_density(double y) const noexcept {
    if (y <= 0 || y >= 1) return log_zero;
    return (a - 1) * std::log(y) + (b - 1) * std::log1p(-y) + log_gamma(a + b) - log_gamma(a) - log_gamma(b);
  }
  double log_tail(double y, double side) const noexcept {
    if (y <= 0 || y >= 1) return (y <= 0) == (side > 0) ? 0 : log_zero;
    // The continued fraction converges for the tail that lies away from the bulk.
    const bool is_low = y < (a + 1) / (a + b + 2);
    const double divisor = is_low ? a * fraction(a, b, y) : b * fraction(b, a, 1 - y);
    const double outer = log_density(y) + std::log(y) + std::log1p(-y) - std::log(divisor);
    return is_low == (side < 0) ? outer : log_complement(outer);
  }
  static double reach(double /*surprise*/, double side) noexcept { return side > 0 ? 1 : 0; }

 private:
  /// 1 + d₁ / (1 + d₂ / (1 + …)) of the incomplete beta function, by Lentz's method.
  static double fraction(double p, double q, double x) noexcept {
    double value = 1, numerators = 1, denominators = 0;
    const auto changes = [&](double d) {
      numerators = 1 + d / numerators;
      denominators = 1 / (1 + d * denominators);
      value *= numerators * denominators;
      return std::abs(numerators * denominators - 1) > 1e-15;
    };
    for (int term = 0; term < 10'000; ++term) {
      const double m = term, n = p + 2 * m;
      const bool odd = changes(-(p + m) * (p + q + m) * x / (n * (n + 1)));
      const bool even = changes((m + 1) * (q - m - 1) * x / ((n + 1) * (n + 2)));
      if (!odd && !even) break;
    }
    return value;
  }
};

}  // namespace ingot::detail
