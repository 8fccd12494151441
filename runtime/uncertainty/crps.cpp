#include <algorithm>
#include <array>
#include <cmath>
#include <ingot/uncertainty/evaluate.hpp>
#include <numbers>
#include <tuple>

#include "data/messages.hpp"

namespace ingot {
namespace {

using detail::beta_piece, detail::exponential_piece, detail::normal_piece, detail::uniform_piece;

template <class Piece>
using weighted = std::vector<std::pair<double, Piece>>;

/// E|X| for a normal X.
double mean_size(double centre, double sigma) {
  const double z = centre / sigma / std::numbers::sqrt2;
  return centre * std::erf(z) + sigma * std::numbers::sqrt2 * std::numbers::inv_sqrtpi * std::exp(-z * z);
}

/// E|X - y| - E|X - X'| / 2, which for normal pieces has a closed form.
double of_normals(const weighted<normal_piece>& pieces, double y) {
  double sum = 0;
  for (const auto& [weight, piece] : pieces) {
    sum += weight * mean_size(piece.centre - y, piece.sigma);
    for (const auto& [other_weight, other] : pieces)
      sum -= weight * other_weight / 2 *
             mean_size(piece.centre - other.centre, std::hypot(piece.sigma, other.sigma));
  }
  return sum;
}

/// Gauss-Legendre quadrature between points that leave every piece smooth and slowly varying.
double of_others(const weighted<exponential_piece>& tails, const weighted<uniform_piece>& flats, double y) {
  std::vector<double> cuts{y};
  for (const auto& [weight, tail] : tails)
    for (const double scales : {0, 1, 2, 4, 7, 11, 17, 25}) cuts.push_back(tail.origin + scales * tail.scale);
  for (const auto& [weight, flat] : flats) cuts.push_back(flat.high);
  if (std::ranges::any_of(cuts, [](double cut) { return std::isnan(cut); })) return NAN;
  std::ranges::sort(cuts);

  const auto below = [&](double x) {
    double sum = 0;
    for (const auto& [weight, tail] : tails) {
      const double distance = (x - tail.origin) / tail.scale, outer = distance > 0 ? std::exp(-distance) : 1;
      sum += weight * (tail.scale > 0 ? 1 - outer : outer);
    }
    for (const auto& [weight, flat] : flats)
      sum += weight * std::clamp((x - flat.low) / flat.width(), 0.0, 1.0);
    return sum;
  };
  constexpr std::array nodes{0.33998104358485626, 0.86113631159405258};
  constexpr std::array weights{0.65214515486254614, 0.34785484513745386};
  double sum = 0;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const double half = (cuts[i] - cuts[i - 1]) / 2, step = cuts[i] > y ? 1 : 0;
    for (std::size_t node = 0; half > 0 && node < nodes.size(); ++node)
      for (const double side : {-1, 1})
        sum += half * weights[node] * std::pow(below(cuts[i] - half + side * half * nodes[node]) - step, 2);
  }
  return sum;
}

}  // namespace

double crps(const distribution& predicted, double y) {
  std::tuple<weighted<normal_piece>, weighted<exponential_piece>, weighted<uniform_piece>,
             weighted<beta_piece>>
      pieces;
  predicted.for_each_piece([&]<class Piece>(double weight, const Piece& piece) {
    std::get<weighted<Piece>>(pieces).emplace_back(weight, piece);
  });
  const auto& [normals, tails, flats, betas] = pieces;
  if (!betas.empty()) io::refuse("a class's probability is never observed, so it has no CRPS");
  return normals.empty() ? of_others(tails, flats, y) : of_normals(normals, y);
}

}  // namespace ingot
