#include "network/layout.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace ingot::internal {
namespace {

/// The flat offset of each position of some axes, in row-major order.
std::vector<std::size_t> offsets_of(std::span<const ingot_axis> axes, std::size_t start) {
  std::vector<std::size_t> offsets{start};
  for (const ingot_axis& axis : axes) {
    std::vector<std::size_t> steps(axis.extent), longer;
    for (std::size_t i = 0; i < axis.extent; ++i)
      steps[i] = i / axis.panel * axis.panel_stride + i % axis.panel * axis.stride;
    longer.reserve(offsets.size() * axis.extent);
    for (const std::size_t offset : offsets)
      for (const std::size_t step : steps) longer.push_back(offset + step);
    offsets = std::move(longer);
  }
  return offsets;
}

/// Calls `visit(row-major index, flat index)` for every element. The tensor is seen as a matrix, its first
/// axis against the rest. Packing mostly transposes that matrix, so it goes in tiles one cache line high.
template <class Visit>
void for_each_element(const ingot_tensor& tensor, Visit visit) {
  constexpr std::size_t tile = 16;
  const std::span axes(tensor.axes, tensor.axis_count);
  const std::size_t leading = std::min<std::size_t>(axes.size(), 1);
  const auto rows = offsets_of(axes.first(leading), tensor.offset);
  const auto columns = offsets_of(axes.subspan(leading), 0);
  const std::size_t height = rows.size(), width = columns.size();
  for (std::size_t top = 0; top < height; top += tile)
    for (std::size_t left = 0; left < width; left += tile)
      for (std::size_t row = top; row < std::min(top + tile, height); ++row)
        for (std::size_t column = left; column < std::min(left + tile, width); ++column)
          visit(row * width + column, rows[row] + columns[column]);
}

}  // namespace

void pack(const ingot_tensor& tensor, const float* row_major, float* flat) {
  for_each_element(tensor, [=](std::size_t index, std::size_t place) { flat[place] = row_major[index]; });
}

void unpack(const ingot_tensor& tensor, const float* flat, float* row_major) {
  for_each_element(tensor, [=](std::size_t index, std::size_t place) { row_major[index] = flat[place]; });
}

std::string shape_text(std::span<const std::size_t> extents) {
  return fmt::format("[{}]", fmt::join(extents, ", "));
}

}  // namespace ingot::internal
