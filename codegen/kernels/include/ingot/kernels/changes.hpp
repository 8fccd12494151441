// Following a change of the input through the layers, for kernels that compute only what it reaches.
#pragma once

#include <ingot/table.h>

#include <ingot/kernels/stages.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// Positions `first` to `last` - 1, some of which may lie outside the tensor.
struct interval {
  index first, last;
};

/// Position p of a result reads positions `stride` p + `first` to `stride` p + `last` of an operand.
struct window {
  index stride, first, last;
};

/// An axis of `count` blocks of `size` positions.
struct blocks {
  index size, count;
};

/// For each row, a box that holds all of a tensor's elements that have changed.
template <index Rows>
class changes {
 public:
  /// Null stands for everything. A series has one position on its second axis.
  changes(const ingot_box* boxes, int axes) {
    for_each([&](interval& part, index row, int axis) {
      part = {-unlimited, unlimited};
      if (boxes != nullptr && axis < axes)
        part = {static_cast<index>(boxes[row].first[axis]), static_cast<index>(boxes[row].last[axis])};
    });
  }

  /// The results that read any of these.
  [[nodiscard, gnu::noinline]] changes through(window down, window across) const {
    changes reached = *this;
    reached.for_each([&](interval& part, index /*row*/, int axis) {
      const auto [stride, first, last] = axis == 0 ? down : across;
      if (part.first < part.last)
        part = {ceiling(part.first - last, stride), ceiling(part.last - first, stride)};
    });
    return reached;
  }

  [[gnu::noinline]] friend changes operator|(changes a, const changes& b) {
    a.for_each([&](interval& part, index row, int axis) {
      const interval other = b.boxes_[row][axis];
      if (other.first >= other.last) return;
      part = part.first >= part.last
                 ? other
                 : interval{smaller(part.first, other.first), larger(part.last, other.last)};
    });
    return a;
  }

  /// Lists the blocks that hold any, numbered row-major over rows and both axes. Returns how many there are.
  [[gnu::noinline]] index list(blocks down, blocks across, index* positions) const {
    index count = 0;
    for (index row = 0; row < Rows; ++row) {
      const interval ys = covering(boxes_[row][0], down);
      const interval xs = covering(boxes_[row][1], across);
      for (index y = ys.first; y < ys.last; ++y) {
        for (index x = xs.first; x < xs.last; ++x)
          positions[count++] = (row * down.count + y) * across.count + x;
      }
    }
    return count;
  }

 private:
  static index ceiling(index a, index b) { return a > 0 ? divide_up(a, b) : a / b; }

  static interval covering(interval part, blocks axis) {
    if (part.first >= part.last) return {0, 0};
    return {larger(part.first, 0) / axis.size, smaller(ceiling(part.last, axis.size), axis.count)};
  }

  template <class Visit>
  void for_each(Visit visit) {
    for (index row = 0; row < Rows; ++row) {
      for (int axis = 0; axis < 2; ++axis) visit(boxes_[row][axis], row, axis);
    }
  }

  interval boxes_[Rows][2];
};

}  // namespace ingot::kernels::INGOT_TARGET
