// Index arithmetic.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace ingot::ir {

using extent = std::int64_t;
using extents = std::vector<extent>;

/// The extent of the batch, which is known only at run time.
inline constexpr extent batch = -1;

/// The product of the extents, counting the batch as `rows`.
extent volume(std::span<const extent> shape, extent rows = 1);

constexpr extent divide_up(extent a, extent b) { return (a + b - 1) / b; }
constexpr extent round_up(extent a, extent b) { return divide_up(a, b) * b; }

/// A sum of multiples of loop axes, plus a constant.
struct affine {
  std::map<int, extent> terms{};  ///< axis -> coefficient, never zero
  extent offset = 0;

  [[nodiscard]] extent coefficient(int axis) const;
  /// The axis, if this is just one axis.
  [[nodiscard]] std::optional<int> plain_axis() const;

  auto operator<=>(const affine&) const = default;
};

affine axis(int position);
affine operator+(affine a, const affine& b);
affine operator+(affine a, extent offset);
affine operator*(extent factor, const affine& a);

/// One expression for each dimension of a tensor.
using index_map = std::vector<affine>;

/// Axes 0 to rank - 1, in order.
index_map identity(std::size_t rank);

/// `expression` with axis i replaced by `axes[i]`.
affine compose(const affine& expression, const index_map& axes);
index_map compose(const index_map& index, const index_map& axes);

bool mentions(const index_map& index, int axis);

struct interval {
  extent first, last;
};

/// The values that `expression` takes over `loops`. It must not involve the batch.
interval range(const affine& expression, const extents& loops);

/// Whether `expression` stays inside a dimension of `size`.
bool in_range(const affine& expression, const extents& loops, extent size);
bool in_range(const index_map& index, const extents& loops, const extents& shape);

/// The axes of `expression`, most significant first, if it counts through 0, 1, 2... in mixed radix.
std::optional<std::vector<int>> digits(const affine& expression, const extents& loops);

}  // namespace ingot::ir
