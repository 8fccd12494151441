#include "uncertainty/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "network/roles.hpp"

namespace ingot::internal {
namespace {

/// Adds the rows of the `most` or fewer values that lie beyond the gap.
void add_isolated(const std::vector<double>& values, std::size_t most, std::set<std::size_t>& rows) {
  std::vector<double> distances = values;
  const auto middle = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, middle);
  const double median = *middle;
  for (double& each : distances) each = std::abs(each - median);
  std::vector<double> farthest(most + 1);
  std::ranges::partial_sort_copy(distances, farthest, std::greater());

  constexpr double gap = 10;
  std::size_t count = most;
  while (count != 0 && !(farthest[count] > 0 && farthest[count - 1] > gap * farthest[count])) --count;
  for (std::size_t row = 0; count != 0 && row < values.size(); ++row)
    if (std::abs(values[row] - median) > farthest[count]) rows.insert(row);
}

}  // namespace

row_list find_outliers(const ingot_table& table, const dataset& data, const fit_options& options) {
  constexpr std::size_t most_targets = 100;
  if (options.keep_outliers || options.validation == 0 || data.targets.empty() || !can_scale_targets(table) ||
      table.target_size > most_targets)
    return {};
  const std::size_t most = std::min<std::size_t>(5, data.rows() / 50);
  std::set<std::size_t> rows;
  std::vector<double> values(data.rows());
  for (std::size_t target = 0; target < table.target_size; ++target) {
    for (std::size_t row = 0; row < values.size(); ++row)
      values[row] =
          data.targets.at(row, target) - (table.black_box_size != 0 ? data.black_box.at(row, target) : 0);
    add_isolated(values, most, rows);
  }
  return rows.size() <= most ? row_list(rows.begin(), rows.end()) : row_list();
}

}  // namespace ingot::internal
