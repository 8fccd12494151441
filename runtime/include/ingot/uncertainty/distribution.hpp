// One interface to what any head, or any ensemble, predicts of a target. Allocates nothing and needs nothing.
#pragma once

#include <cmath>
#include <cstddef>
#include <ingot/uncertainty/row_outputs.hpp>

namespace ingot {

/// The distribution of one target, as a view of a row's outputs. An ensemble's is the even mixture of its
/// members'. For `concentration` it is that of one class's probability.
class distribution {
 public:
  explicit distribution(const row_outputs& row, std::size_t target = 0) noexcept
      : row_(row), target_(target) {}

  struct moments {
    double mean = 0;
    double noise_variance = 0;  ///< the mean of the members' variances: what more data would not remove
    double model_variance = 0;  ///< the variance of the members' means; 0 for one network

    double variance() const noexcept { return noise_variance + model_variance; }
  };

  /// All three in one pass.
  moments summary() const noexcept {
    if (!is_gaussian(row_.head)) return pool([this](std::size_t member) { return of_mixture(member); });
    return pool([this](std::size_t member) {
      const detail::normal_piece piece = detail::gaussian_of(row_, member, target_);
      return moments{piece.mean(), piece.variance()};
    });
  }

  double mean() const noexcept { return summary().mean; }
  double variance() const noexcept { return summary().variance(); }
  double sigma() const noexcept { return std::sqrt(variance()); }
  double noise_variance() const noexcept { return summary().noise_variance; }
  double model_variance() const noexcept { return summary().model_variance; }

  double log_density(double y) const noexcept {
    return log_mean([y](const auto& piece) { return piece.log_density(y); });
  }
  double density(double y) const noexcept { return std::exp(log_density(y)); }

  /// The probability of a value below `y`.
  double cumulative(double y) const noexcept { return std::exp(log_tail(y, -1)); }

  /// For a `level` strictly between 0 and 1.
  double quantile(double level) const noexcept {
    return level <= 0.5 ? tail_start(-std::log(level), -1) : tail_start(-std::log1p(-level), 1);
  }

  /// The log of the probability below `y` if `side` is -1, or above it if +1.
  double log_tail(double y, double side) const noexcept {
    return log_mean([y, side](const auto& piece) { return piece.log_tail(y, side); });
  }

  /// The point at which `log_tail` is -`surprise`, for a tail of at most a half. Newton's method, which
  /// falls back on bisection when a step leaves the bracket or fails to halve.
  double tail_start(double surprise, double side) const noexcept {
    double inner = farthest(1, -side), outer = farthest(surprise, side);
    double y = (inner + outer) / 2, step = outer - inner;
    for (int round = 0; round < 200; ++round) {
      const double tail = log_tail(y, side), excess = tail + surprise;
      if (!(std::abs(excess) > 1e-13 * surprise)) break;
      (excess > 0 ? inner : outer) = y;
      const double newton = side * excess * std::exp(tail - log_density(y));
      const bool helps = side * (y + newton - inner) > 0 && side * (outer - y - newton) > 0 &&
                         std::abs(newton) < std::abs(step) / 2;
      step = helps ? newton : (inner + outer) / 2 - y;
      if (y + step == y) break;
      y += step;
    }
    return y;
  }

  /// Calls `visit(weight, piece)` for each piece of pieces.hpp, with weights that sum to 1.
  template <class Visit>
  void for_each_piece(Visit visit) const {
    for (std::size_t member = 0; member < row_.members; ++member)
      detail::visit_pieces(row_, member, target_, [&](double weight, const auto& piece) {
        if (weight != 0) visit(weight / members(), piece);
      });
  }

 private:
  double members() const noexcept { return static_cast<double>(row_.members); }

  /// Sums here and below are about the first term, so that a mean far from zero loses no digits.
  template <class OfMember>
  moments pool(OfMember of_member) const noexcept {
    const moments first = of_member(0);
    double sum = 0, squares = 0, noise = first.noise_variance;
    for (std::size_t member = 1; member < row_.members; ++member) {
      const moments own = of_member(member);
      sum += own.mean - first.mean;
      squares += (own.mean - first.mean) * (own.mean - first.mean);
      noise += own.noise_variance;
    }
    const double share = 1 / members(), shift = sum * share;
    return {first.mean + shift, noise * share, squares * share - shift * shift};
  }

  moments of_mixture(std::size_t member) const noexcept {
    double first = 0, sum = 0;
    int count = 0;
    detail::visit_pieces(row_, member, target_, [&](double weight, const auto& piece) {
      if (count++ == 0) first = piece.mean();
      sum += weight * (piece.mean() - first);
    });
    moments own{first + sum};
    detail::visit_pieces(row_, member, target_, [&](double weight, const auto& piece) {
      own.noise_variance +=
          weight * (piece.variance() + (piece.mean() - own.mean) * (piece.mean() - own.mean));
    });
    return own;
  }

  template <class Logarithm>
  double log_mean(Logarithm logarithm) const noexcept {
    detail::log_sum sum;
    for_each_piece([&](double weight, const auto& piece) { sum.add(std::log(weight) + logarithm(piece)); });
    return sum.value();
  }

  double farthest(double surprise, double side) const noexcept {
    double most = detail::log_zero;
    for_each_piece([&](double /*weight*/, const auto& piece) {
      most = detail::at_least(most, side * piece.reach(surprise, side));
    });
    return side * most;
  }

  row_outputs row_;
  std::size_t target_;
};

}  // namespace ingot
