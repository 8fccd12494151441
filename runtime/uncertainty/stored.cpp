#include "uncertainty/stored.hpp"

#include <algorithm>
#include <cmath>

#include "data/messages.hpp"
#include "network/roles.hpp"
#include "uncertainty/targets.hpp"

namespace ingot::internal {
namespace {

bool are_finite(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

bool scores_fit(const ingot_table& table, const calibration& stored) {
  const std::size_t count = stored.score_count,
                    lists = predicted_classes(table) != 0 ? 1 : table.head.targets;
  if (count > stored.scores.size() || stored.scores.size() != lists * count) return false;
  for (std::size_t list = 0; list < lists; ++list)
    if (!std::ranges::is_sorted(std::span(stored.scores).subspan(list * count, count))) return false;
  return are_finite(stored.scores) && are_finite(stored.noise) &&
         (stored.noise.empty() || stored.noise.size() == table.head.targets);
}

bool probabilities_fit(const ingot_table& table, const calibration& stored) {
  const std::size_t classes = output_classes(table), biases = stored.biases.size();
  return std::isnormal(stored.temperature) && stored.temperature > 0 &&
         (classes != 0 || stored.temperature == 1) && (biases == 0 || biases == classes) &&
         stored.weights.size() == biases * biases && are_finite(stored.weights) && are_finite(stored.biases);
}

}  // namespace

void check_uncertainty(const ingot_table& table, const metadata& described) {
  if (!scores_fit(table, described.calibration) || !probabilities_fit(table, described.calibration))
    io::refuse("the calibration is damaged, or was made for another model than {}", table.name);
  const auto& [lows, highs] = described.ranges;
  if (lows.size() != highs.size() || (!lows.empty() && lows.size() != channels_of(table.input)) ||
      !are_finite(lows) || !are_finite(highs))
    io::refuse("the inputs' ranges are damaged, or were measured for another model than {}", table.name);
}

}  // namespace ingot::internal
