// The largest eigenvalues of the covariance, by Householder's reduction and bisection (Golub and Van Loan,
// Matrix Computations, chapter 8).
#include <algorithm>
#include <cmath>
#include <ingot/latent.hpp>
#include <limits>
#include <numeric>

#include "data/finite.hpp"
#include "data/messages.hpp"

namespace ingot {
namespace {

constexpr std::size_t widest_row = 4096;

using matrix = std::vector<std::vector<double>>;

double dot(std::span<const double> left, std::span<const double> right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

matrix covariance_of(const samples& rows, scale_method by_row) {
  const std::size_t width = rows.width();
  const auto count = static_cast<double>(rows.rows());
  const auto scaled = [&](std::size_t row) {
    std::vector<double> values = rows.row(row);
    const unit own = by_row == scale_method::none ? unit{} : measure_row(by_row, values.data(), width);
    for (double& value : values) value = (value - own.offset) / own.spread;
    return values;
  };

  std::vector<double> mean(width);
  for (std::size_t row = 0; row < rows.rows(); ++row)
    std::ranges::transform(mean, scaled(row), mean.begin(), std::plus());
  matrix covariance(width, std::vector<double>(width));
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    std::vector<double> centred = scaled(row);
    for (std::size_t i = 0; i < width; ++i) centred[i] -= mean[i] / count;
    for (std::size_t i = 0; i < width; ++i) {
      const double factor = centred[i] / count;
      for (std::size_t j = 0; j < width; ++j) covariance[i][j] += factor * centred[j];
    }
  }
  return covariance;
}

struct tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> squares_beside;  ///< entry i is the square of the element left of the diagonal

  /// By Sylvester's law of inertia: the positive pivots of the matrix less `level` times the identity.
  std::size_t eigenvalues_above(double level) const {
    std::size_t count = 0;
    double pivot = 1;
    for (std::size_t i = 0; i < diagonal.size(); ++i) {
      pivot = diagonal[i] - level - squares_beside[i] / pivot;
      if (pivot == 0) pivot = -std::numeric_limits<double>::min();
      if (pivot > 0) ++count;
    }
    return count;
  }
};

/// Each row in turn, from the last, is reflected so that one element remains left of its diagonal.
tridiagonal reduce(matrix symmetric) {
  tridiagonal result{std::vector<double>(symmetric.size()), std::vector<double>(symmetric.size())};
  for (std::size_t size = symmetric.size(); size-- > 0;) {
    const std::span normal(symmetric[size].data(), size);
    result.diagonal[size] = symmetric[size][size];
    const double squares = result.squares_beside[size] = dot(normal, normal);
    if (squares < std::numeric_limits<double>::min()) continue;
    normal.back() += std::copysign(std::sqrt(squares), normal.back());

    // With v the normal, b = 2 / v·v, p = b A v and w = p - (b p·v / 2) v, A becomes A - v w' - w v'.
    const double scale = 2 / dot(normal, normal);
    std::vector<double> image(size);
    for (std::size_t i = 0; i < size; ++i) image[i] = scale * dot(normal, symmetric[i]);
    const double along = scale * dot(normal, image) / 2;
    for (std::size_t i = 0; i < size; ++i) image[i] -= along * normal[i];
    for (std::size_t i = 0; i < size; ++i)
      for (std::size_t j = 0; j < size; ++j) symmetric[i][j] -= normal[i] * image[j] + image[i] * normal[j];
  }
  return result;
}

}  // namespace

std::vector<double> pca_losses(const samples& rows, std::size_t components, scale_method by_row) {
  if (rows.empty()) io::refuse("principal components need at least one row");
  if (rows.width() > widest_row)
    io::refuse("principal components take rows of at most {} values, not {}", widest_row, rows.width());
  if (components > rows.width())
    io::refuse("rows of {} do not have {} components", io::count_of(rows.width(), "value"), components);
  if (!all_finite(rows.values)) io::refuse("principal components need finite values");

  const tridiagonal reduced = reduce(covariance_of(rows, by_row));
  const auto width = static_cast<double>(rows.width());
  const double variance = std::reduce(reduced.diagonal.begin(), reduced.diagonal.end());
  std::vector<double> losses{variance / width};
  for (std::size_t larger = 0; larger < components; ++larger) {
    double low = 0, high = variance;
    for (int halving = 0; halving < std::numeric_limits<double>::digits; ++halving) {
      const double middle = std::midpoint(low, high);
      (reduced.eigenvalues_above(middle) > larger ? low : high) = middle;
    }
    losses.push_back(std::max(losses.back() - high / width, 0.0));
  }
  return losses;
}

}  // namespace ingot
