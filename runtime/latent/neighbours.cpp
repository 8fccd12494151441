#include <algorithm>
#include <cmath>
#include <ingot/latent.hpp>

#include "data/finite.hpp"
#include "data/messages.hpp"

namespace ingot {

std::vector<double> count_neighbours(const samples& points, double radius) {
  if (!(radius >= 0)) io::refuse("the radius is {}, but must be 0 or more", radius);
  // Origins cancel in a difference.
  const std::size_t width = points.width();
  const auto point = [&](std::size_t row) { return std::span(points.values).subspan(row * width, width); };

  std::vector<std::size_t> order;
  for (std::size_t row = 0; row < points.rows(); ++row)
    if (all_finite(point(row))) order.push_back(row);
  std::ranges::sort(order, {}, [&](std::size_t row) { return point(row)[0]; });

  // In order of the first coordinate, a point's later neighbours are among those that follow within reach.
  std::vector<double> counts(points.rows());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::span here = point(order[i]);
    for (std::size_t j = i + 1; j < order.size(); ++j) {
      const std::span there = point(order[j]);
      const auto gap = [&](std::size_t axis) { return double{there[axis]} - here[axis]; };
      if (gap(0) > radius) break;
      double squares = 0;
      for (std::size_t axis = 0; axis < width; ++axis) squares += gap(axis) * gap(axis);
      if (squares > radius * radius) continue;
      ++counts[order[i]];
      ++counts[order[j]];
    }
  }
  return counts;
}

}  // namespace ingot
