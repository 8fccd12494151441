#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <sstream>

#include "codegen/kernel_checks.hpp"
#include "codegen/kernel_runner.hpp"

namespace ingot::test {
namespace {

using limits = std::numeric_limits<float>;
constexpr double infinity = std::numeric_limits<double>::infinity();

struct reference {
  const char* name;
  double (*value)(double);
  double limit = infinity;  ///< of the arguments for which the accuracy is promised
};

const reference references[] = {
    {"exp", [](double x) { return std::exp(x); }, 88.37},
    {"expm1", [](double x) { return std::expm1(x); }, 88.37},
    {"log", [](double x) { return std::log(x); }},
    {"tanh", [](double x) { return std::tanh(x); }},
    {"sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); }},
    {"softplus", [](double x) { return std::max(x, 0.) + std::log1p(std::exp(-std::abs(x))); }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"erf", [](double x) { return std::erf(x); }}};

/// Normal floats of every size, more of them where activations live, and the waves' zeros.
std::vector<double> arguments() {
  std::vector<double> all = {0, infinity, limits::quiet_NaN()};
  const auto sweep = [&](float first, float last, unsigned stride) {
    for (auto bits = std::bit_cast<unsigned>(first); bits < std::bit_cast<unsigned>(last); bits += stride)
      all.push_back(std::bit_cast<float>(bits));
  };
  sweep(limits::min(), limits::max(), 100'003);
  sweep(0.01F, 200, 499);
  for (int quarter = 1; quarter < 80; ++quarter)
    all.push_back(static_cast<float>(quarter * std::numbers::pi / 2));
  for (const double x : std::vector(all)) all.push_back(-x);
  return all;
}

/// Results too small to be normal may be flushed.
double ulps(double actual, double expected) {
  if (!std::isfinite(expected) || !std::isfinite(actual))
    return actual == expected || (std::isnan(actual) && std::isnan(expected)) ? 0 : infinity;
  if (std::abs(expected) < 2 * limits::min()) return std::abs(actual) < 2 * limits::min() ? 0 : infinity;
  return std::ldexp(std::abs(actual - expected), limits::digits - 1 - std::ilogb(expected));
}

}  // namespace

std::string elementary_faults(const ingot_table& table) {
  const std::vector<double> x = arguments();
  const ir::bindings bound{.rows = std::ssize(x), .inputs = {{"input", x}}};
  const ir::named_arrays like = {{"output", std::vector<double>(x.size() * std::size(references))}};
  const auto y = kernel_runner(table, bound, 1).run(table.predict, table.for_prediction, like).at("output");
  std::ostringstream faults;
  for (std::size_t column = 0; column < std::size(references); ++column) {
    const auto [name, value, limit] = references[column];
    std::pair<double, double> worst;
    for (std::size_t row = 0; row < x.size(); ++row) {
      if (x[row] > limit) continue;
      worst = std::max(worst, {ulps(y[row * std::size(references) + column], value(x[row])), x[row]});
    }
    if (worst.first > 4)
      faults << name << '(' << worst.second << ") on " << table.instruction_set << " is off by "
             << worst.first << " ulp\n";
  }
  return faults.str();
}

}  // namespace ingot::test
