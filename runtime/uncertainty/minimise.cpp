#include "uncertainty/minimise.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace ingot::internal {
namespace {

using vector = std::vector<double>;

double dot(const vector& a, const vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// a + factor · b
vector plus(vector a, double factor, const vector& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += factor * b[i];
  return a;
}

/// A step, and the change of the gradient over it.
struct secant {
  vector step, change;
};

/// The inverse Hessian that the secants imply, times `gradient`. With none, a step of length 1 at most.
vector newton_step(const std::deque<secant>& secants, vector gradient) {
  vector factors(secants.size());
  for (std::size_t i = secants.size(); i-- > 0;) {
    const auto& [step, change] = secants[i];
    factors[i] = dot(step, gradient) / dot(step, change);
    gradient = plus(std::move(gradient), -factors[i], change);
  }
  const double scale = secants.empty() ? 1 / std::max(1.0, std::sqrt(dot(gradient, gradient)))
                                       : dot(secants.back().step, secants.back().change) /
                                             dot(secants.back().change, secants.back().change);
  for (double& value : gradient) value *= scale;
  for (std::size_t i = 0; i < secants.size(); ++i) {
    const auto& [step, change] = secants[i];
    const double factor = factors[i] - dot(change, gradient) / dot(step, change);
    gradient = plus(std::move(gradient), factor, step);
  }
  return gradient;
}

}  // namespace

vector minimise(const objective& function, vector point) {
  constexpr std::size_t most_calls = 300, most_secants = 10;
  vector gradient(point.size());
  double value = function(point, gradient), length = 1;
  std::deque<secant> secants;
  vector direction = newton_step(secants, gradient);
  for (std::size_t call = 0; call < most_calls; ++call) {
    const double promised = length * dot(gradient, direction);
    if (!(promised > 1e-10 * std::abs(value))) break;
    vector next = plus(point, -length, direction), next_gradient(point.size());
    const double next_value = function(next, next_gradient);
    if (!(next_value <= value - 1e-4 * promised)) {  // Armijo's condition
      length /= 2;
      continue;
    }
    secant latest{plus(next, -1, point), plus(next_gradient, -1, gradient)};
    if (dot(latest.step, latest.change) > 0) secants.push_back(std::move(latest));
    if (secants.size() > most_secants) secants.pop_front();
    point = std::move(next);
    gradient = std::move(next_gradient);
    value = next_value;
    direction = newton_step(secants, gradient);
    length = 1;
  }
  return point;
}

}  // namespace ingot::internal
