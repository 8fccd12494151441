#include "uncertainty/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "network/roles.hpp"

namespace ingot::internal {

row_list find_outliers(const ingot_table& table, const dataset& data, const row_list& rows) {
  if (data.targets.empty() || !(has_loss(table, "normal_loss") || has_loss(table, "mixture_loss"))) return {};
  const auto value = [&](std::size_t row, std::size_t target) {
    return data.targets.at(row, target) - (table.black_box_size != 0 ? data.black_box.at(row, target) : 0);
  };
  constexpr double most_deviations = 8;
  const auto count = static_cast<double>(rows.size());
  std::vector<char> is_outlier(data.rows());
  for (std::size_t target = 0; target < table.target_size; ++target) {
    double mean = 0, variance = 0;
    for (const std::size_t row : rows) mean += value(row, target) / count;
    for (const std::size_t row : rows) variance += std::pow(value(row, target) - mean, 2) / count;
    const double reach = most_deviations * std::sqrt(variance);
    for (const std::size_t row : rows)
      if (std::abs(value(row, target) - mean) > reach) is_outlier[row] = 1;
  }
  row_list outliers;
  std::ranges::copy_if(rows, std::back_inserter(outliers), [&](std::size_t row) { return is_outlier[row]; });
  return outliers;
}

optimizer choose_optimizer(const fit_options& options, std::size_t outliers) {
  optimizer chosen = options.optimizer;
  if (outliers != 0 && !options.rate && chosen.clip == 0) chosen.clip = 1;
  return chosen;
}

}  // namespace ingot::internal
