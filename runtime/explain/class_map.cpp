// Class activation maps (Zhou et al. 2016) and Grad-CAM (Selvaraju et al. 2017).
#include <algorithm>
#include <cmath>

#include "explain/methods.hpp"
#include "network/layout.hpp"

namespace ingot::internal {
namespace {

/// Where a position of the enlarged axis falls between two of the original.
struct blend {
  std::size_t low, high;
  double fraction;
};

/// As PyTorch's `interpolate` without `align_corners`.
std::vector<blend> blends(std::size_t from, std::size_t to) {
  std::vector<blend> found(to);
  const double scale = static_cast<double>(from) / static_cast<double>(to);
  for (std::size_t i = 0; i < to; ++i) {
    const double place = std::max((static_cast<double>(i) + 0.5) * scale - 0.5, 0.0);
    const auto low = static_cast<std::size_t>(place);
    found[i] = {low, std::min(low + 1, from - 1), place - static_cast<double>(low)};
  }
  return found;
}

/// Bilinear. Each shape has one axis or two.
std::vector<double> enlarge(const float* map, std::span<const std::size_t> from,
                            std::span<const std::size_t> to, double factor) {
  const auto down = to.size() == 2 ? blends(from[0], to[0]) : blends(1, 1);
  const auto across = blends(from.back(), to.back());
  const auto mix = [](const blend& at, double low, double high) { return low + at.fraction * (high - low); };
  std::vector<double> enlarged(down.size() * across.size()), line(from.back());
  double* next = enlarged.data();
  for (const blend& y : down) {
    for (std::size_t x = 0; x < line.size(); ++x)
      line[x] = factor * mix(y, map[y.low * line.size() + x], map[y.high * line.size() + x]);
    for (const blend& x : across) *next++ = mix(x, line[x.low], line[x.high]);
  }
  return enlarged;
}

}  // namespace

std::vector<attribution> class_activation_maps(probe& kernels, const request& asked,
                                               std::span<const float> inputs) {
  const ingot_table& table = kernels.table();
  const auto small = extents_of(table.maps).subspan(1), large = extents_of(table.input).last(small.size());
  const std::size_t rows = inputs.size() / table.input.size,
                    positions = table.maps.size / table.maps.extents[0];
  const std::size_t width = table.output.size;
  std::vector<float> chosen(rows,
                            asked.wanted.is_largest ? -1 : static_cast<float>(asked.wanted.fixed.index));
  if (asked.wanted.is_reordered()) {
    const std::span<const float> logits = kernels.results(asked.wanted.fixed, inputs.data(), rows);
    for (std::size_t row = 0; row < rows; ++row)
      chosen[row] = static_cast<float>(asked.wanted.of_row(logits.subspan(row * width, width)).index);
  }

  ingot_call call{};
  call.rows = rows;
  call.input = inputs.data();
  call.target = chosen.data();
  call.output = kernels.outputs(rows);
  call.gradient = kernels.gradients(rows * positions);
  kernels.run_forward(table.class_map, call);

  const double factor =
      asked.options.method == attribution_method::cam ? 1 : 1 / static_cast<double>(positions);
  std::vector<attribution> maps(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::span<const float> logits(call.output + row * width, width);
    const quantity explained = asked.wanted.of_row(logits);
    maps[row] = {.explained = explained,
                 .value = logits[explained.index],
                 .shape = {large.begin(), large.end()},
                 .values = enlarge(call.gradient + row * positions, small, large, factor)};
  }
  return maps;
}

}  // namespace ingot::internal
