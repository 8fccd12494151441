#include "explain/quadrature.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <vector>

namespace ingot::internal {
namespace {

struct value_and_slope {
  double value, slope;
};

/// Bonnet's recurrence: k P[k] = (2k − 1) x P[k − 1] − (k − 1) P[k − 2].
value_and_slope legendre(std::size_t degree, double x) {
  double previous = 0, current = 1;
  for (std::size_t order = 1; order <= degree; ++order) {
    const auto k = static_cast<double>(order);
    const double next = ((2 * k - 1) * x * current - (k - 1) * previous) * (1 / k);
    previous = current;
    current = next;
  }
  return {current, static_cast<double>(degree) * (x * current - previous) / (x * x - 1)};
}

std::vector<float> compute_rule(std::size_t steps) {
  std::vector<float> rule(2 * steps);
  for (std::size_t i = 0, mirror = steps - 1; 2 * i < steps; ++i, --mirror) {
    // From this estimate of a root, Newton's method reaches a float's precision in three steps.
    double x =
        std::cos(std::numbers::pi * (static_cast<double>(i) + 0.75) / (static_cast<double>(steps) + 0.5));
    value_and_slope at = legendre(steps, x);
    for (int refinement = 0; refinement < 3; ++refinement) at = legendre(steps, x -= at.value / at.slope);
    rule[2 * i] = static_cast<float>((1 - x) / 2);
    rule[2 * mirror] = static_cast<float>((1 + x) / 2);
    rule[2 * i + 1] = rule[2 * mirror + 1] = static_cast<float>(1 / ((1 - x * x) * at.slope * at.slope));
  }
  return rule;
}

}  // namespace

std::span<const float> gauss_legendre(std::size_t steps) {
  // A rule costs more than a small network's whole path.
  constexpr std::size_t most_kept = 16;
  thread_local std::map<std::size_t, std::vector<float>> rules;
  if (const auto found = rules.find(steps); found != rules.end()) return found->second;
  if (rules.size() == most_kept) rules.clear();
  return rules[steps] = compute_rule(steps);
}

}  // namespace ingot::internal
