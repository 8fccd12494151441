// The parts of an input that perturbation methods change together.
#pragma once

#include <ingot/table.h>

#include <array>
#include <cstddef>
#include <ingot/any_network.hpp>
#include <span>
#include <vector>

namespace ingot::internal {

/// Positions `first` to `last - 1` along an axis.
struct stretch {
  std::size_t first = 0, last = 0;
};

/// The runs of a vector's inputs that are each one feature: a one-hot column has several.
std::vector<stretch> features_of(const any_network& network);

/// A box in the input, which has at most seven axes.
struct window {
  std::span<const std::size_t> extents{};
  std::array<stretch, 7> along{};

  std::size_t volume() const;

  /// Calls `visit(i)` with the place in the row of each input inside.
  template <class Visit>
  void for_each(const Visit& visit) const {
    if (extents.size() > 1) return descend(visit, 0, 0);
    for (std::size_t i = along[0].first; i < along[0].last; ++i) visit(i);
  }

  /// Adds an equal part of `total` to each of `values` inside.
  void share_out(double total, std::span<double> values) const;

 private:
  template <class Visit>
  void descend(const Visit& visit, std::size_t axis, std::size_t outer) const {
    const std::size_t first = outer * extents[axis] + along[axis].first;
    const std::size_t last = outer * extents[axis] + along[axis].last;
    if (axis + 1 == extents.size())
      for (std::size_t i = first; i < last; ++i) visit(i);
    else
      for (std::size_t i = first; i < last; ++i) descend(visit, axis + 1, i);
  }
};

/// Windows that slide over the whole input; the last along an axis is clipped. They are numbered back and
/// forth, so that each lies next to the one before.
class window_grid {
 public:
  window_grid() = default;
  /// Sizes and strides count features along a vector. Throws unless they suit the input and leave no gaps.
  window_grid(const any_network& network, std::span<const std::size_t> sizes,
              std::span<const std::size_t> strides);

  /// Each feature of a vector; otherwise all the channels, and about 1 / `parts` of every other axis.
  static std::vector<std::size_t> default_sizes(const ingot_shape& input, std::size_t parts);

  std::size_t size() const { return size_; }
  window operator[](std::size_t number) const {
    return extents_.size() == 1 ? window{extents_, {places_[0][number]}} : box(number);
  }

 private:
  window box(std::size_t number) const;

  std::span<const std::size_t> extents_;
  std::vector<std::vector<stretch>> places_;  // for each axis
  std::size_t size_ = 0;
};

}  // namespace ingot::internal
