#include "passes/cook_toom.hpp"

#include <cmath>

namespace ingot::passes {
namespace {

using ir::extent;

/// Opposite pairs keep the matrices sparse. For six points, a pair on each side of 1 is several times more
/// accurate than 1 and 2.
std::vector<double> finite_points(extent count) {
  std::vector<double> points =
      count < 4 ? std::vector<double>{0, 1, -1} : std::vector{0., .625, -.625, 1.5, -1.5};
  points.resize(count);
  return points;
}

/// The coefficients, lowest first, of the product of (x - p) over all points but number `skipped`.
std::vector<double> vanishing_polynomial(const std::vector<double>& points, extent skipped) {
  std::vector<double> coefficients(points.size() + 1);
  coefficients[0] = 1;
  for (extent i = 0; i < std::ssize(points); ++i) {
    if (i == skipped) continue;
    for (auto power = std::ssize(points); power >= 0; --power) {
      coefficients[power] = (power > 0 ? coefficients[power - 1] : 0) - points[i] * coefficients[power];
    }
  }
  return coefficients;
}

}  // namespace

// Polynomial multiplication by evaluation and Lagrange interpolation, transposed. The last point is infinity,
// where a polynomial's value is its leading coefficient.
minimal_filter cook_toom(extent outputs, extent taps) {
  const extent n = outputs + taps - 1;
  const std::vector<double> points = finite_points(n - 1);
  std::vector<double> input;
  std::vector<double> weights(n * taps);
  std::vector<double> output(outputs * n);
  for (extent i = 0; i < n; ++i) {
    const std::vector<double> row = vanishing_polynomial(points, i);
    input.insert(input.end(), row.begin(), row.end());
  }
  for (extent i = 0; i < n - 1; ++i) {
    double scale = 1;
    for (const double other : points) scale *= other == points[i] ? 1 : points[i] - other;
    for (extent k = 0; k < taps; ++k) weights[i * taps + k] = std::pow(points[i], k) / scale;
    for (extent k = 0; k < outputs; ++k) output[k * n + i] = std::pow(points[i], k);
  }
  weights.back() = output.back() = 1;
  return {.input = ir::constant({n, n}, input),
          .weights = ir::constant({n, taps}, weights),
          .output = ir::constant({outputs, n}, output)};
}

}  // namespace ingot::passes
