// From a network's rows to the values of marks.
#include "plot/series.hpp"

#include "data/messages.hpp"

#include <cmath>

namespace ingot::plot {

void check_length(std::string_view what, std::size_t found, std::size_t expected) {
  if (found != expected)
    io::refuse("cannot plot {}: expected {} values, but there are {}", what, expected, found);
}

double grid_position(interval ends, std::size_t index, std::size_t count) {
  if (count < 2) io::refuse("a grid needs at least 2 by 2 points");
  return std::lerp(ends.low, ends.high, static_cast<double>(index) / static_cast<double>(count - 1));
}

std::vector<float> grid(interval x, interval y, std::size_t count) {
  std::vector<float> rows;
  for (std::size_t i = 0; i < count * count; ++i) {
    rows.push_back(static_cast<float>(grid_position(x, i % count, count)));
    rows.push_back(static_cast<float>(grid_position(y, i / count, count)));
  }
  return rows;
}

series column_of(std::span<const float> rows, std::size_t width, std::size_t index) {
  if (index >= width || rows.size() % width != 0)
    io::refuse("{} values do not make rows of {} that have a column {}", rows.size(), width, index);
  series values;
  for (std::size_t i = index; i < rows.size(); i += width) values.push_back(rows[i]);
  return values;
}

std::vector<mark> by_class(const points& all, const series& classes, const std::vector<std::string>& labels) {
  for (const series* axis : {&all.x, &all.y}) check_length("points", axis->size(), classes.size());
  if (!all.z.empty()) check_length("points", all.z.size(), classes.size());
  std::vector<points> groups(labels.size());
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (std::isnan(classes[i]) || classes[i] < 0 || classes[i] >= static_cast<double>(labels.size())) {
      io::refuse("cannot plot class {} with {}", classes[i], io::count_of(labels.size(), "label"));
    }
    points& group = groups[static_cast<std::size_t>(classes[i])];
    group.x.push_back(all.x[i]);
    group.y.push_back(all.y[i]);
    if (!all.z.empty()) group.z.push_back(all.z[i]);
  }
  for (std::size_t k = 0; k < labels.size(); ++k) {
    groups[k].label = labels[k];
    groups[k].colour = k;
  }
  return {groups.begin(), groups.end()};
}

}  // namespace ingot::plot
