#include "explain/windows.hpp"

#include <algorithm>

#include "data/messages.hpp"
#include "network/layout.hpp"

namespace ingot::internal {
namespace {

std::vector<stretch> slide(std::size_t extent, std::size_t size, std::size_t stride) {
  std::vector<stretch> places{{0, size}};
  while (places.back().last < extent) {
    const std::size_t first = places.back().first + stride;
    places.push_back({first, std::min(first + size, extent)});
  }
  return places;
}

void check_fit(std::span<const std::size_t> extents, std::span<const std::size_t> sizes,
               std::span<const std::size_t> strides) {
  for (const auto& [name, given] : {std::pair("window", sizes), std::pair("stride", strides)})
    if (given.size() != extents.size() || std::ranges::count(given, 0) != 0)
      io::refuse("the {} is {}, but it needs a positive number for each axis of the input's shape, {}", name,
                 shape_text(given), shape_text(extents));
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    if (sizes[axis] > extents[axis])
      io::refuse("the window {} is larger than the input's shape, {}", shape_text(sizes),
                 shape_text(extents));
    if (strides[axis] > sizes[axis] && sizes[axis] < extents[axis])
      io::refuse("the stride {} is larger than the window {}, so it would leave gaps", shape_text(strides),
                 shape_text(sizes));
  }
}

}  // namespace

std::vector<stretch> features_of(const any_network& network) {
  const std::vector<column>& columns = network.metadata().columns.features;
  std::vector<stretch> features(columns.empty() ? network.table().input.size : columns.size());
  for (std::size_t i = 0, first = 0; i < features.size(); first = features[i++].last)
    features[i] = {first, first + (columns.empty() ? 1 : columns[i].width())};
  return features;
}

std::size_t window::volume() const {
  std::size_t inputs = 1;
  for (const auto& [first, last] : std::span(along).first(extents.size())) inputs *= last - first;
  return inputs;
}

void window::share_out(double total, std::span<double> values) const {
  const double each = total / static_cast<double>(volume());
  for_each([&](std::size_t i) { values[i] += each; });
}

window_grid::window_grid(const any_network& network, std::span<const std::size_t> sizes,
                         std::span<const std::size_t> strides)
    : extents_(extents_of(network.table().input)), size_(1) {
  const std::vector<stretch> features = extents_.size() == 1 ? features_of(network) : std::vector<stretch>();
  std::vector<std::size_t> counted(extents_.begin(), extents_.end());
  if (!features.empty()) counted[0] = features.size();
  check_fit(counted, sizes, strides);
  for (std::size_t axis = 0; axis < counted.size(); ++axis)
    size_ *= places_.emplace_back(slide(counted[axis], sizes[axis], strides[axis])).size();
  if (!features.empty())
    for (stretch& place : places_[0]) place = {features[place.first].first, features[place.last - 1].last};
}

std::vector<std::size_t> window_grid::default_sizes(const ingot_shape& input, std::size_t parts) {
  std::vector<std::size_t> sizes{input.rank == 1 ? 1 : input.extents[0]};
  for (const std::size_t extent : extents_of(input).subspan(1)) sizes.push_back((extent + parts - 1) / parts);
  return sizes;
}

window window_grid::box(std::size_t number) const {
  window found{extents_};
  // The channels change fastest, since that moves no position; then the last axis, and so on.
  const std::size_t rank = extents_.size();
  for (std::size_t turn = 0; turn < rank; ++turn) {
    const std::size_t axis = (rank - turn) % rank, count = places_[axis].size(), step = number % count;
    number /= count;
    found.along[axis] = places_[axis][number % 2 == 0 ? step : count - 1 - step];
  }
  return found;
}

}  // namespace ingot::internal
