// The geometry that convolutions and pools share.
#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

/// A size along each spatial axis, written `3` or `{3, 5}`.
struct sizes {
  extent along[2];

  constexpr sizes(extent both) : along{both, both} {}
  constexpr sizes(extent height, extent width) : along{height, width} {}

  constexpr extent operator[](int axis) const { return along[axis]; }
  [[nodiscard]] constexpr bool uniform() const { return along[0] == along[1]; }
  [[nodiscard]] constexpr bool at_least(extent least) const { return along[0] >= least && along[1] >= least; }
  constexpr bool operator==(const sizes& other) const { return along[0] == other[0] && along[1] == other[1]; }
};

constexpr void append(text& out, const sizes& size) {
  append(out, size.uniform() ? spell(size[0]) : spell("{", size[0], ", ", size[1], "}"));
}

/// Spells a layer's options, less those that have their default.
class option_list {
 public:
  template <class Value>
  constexpr option_list& add(bool differs, const char* option, const Value& value) {
    if (differs) append(written_, spell(written_.size == 0 ? ", {." : ", .", option, " = ", value));
    return *this;
  }

  [[nodiscard]] constexpr text spelled() const { return written_.size == 0 ? text{} : spell(written_, "}"); }

 private:
  text written_{};
};

template <class Given>
struct needs_channels_and_length {};
template <class Given>
struct needs_channels_height_and_width {};
struct a_1d_layer_takes_single_sizes {};
struct padding_must_not_be_negative {};
template <class Window, class Given>
struct window_is_larger_than_padded_input {};

/// A kernel that slides over the `rank` axes after the channels.
struct window {
  int rank;
  sizes kernel, stride, dilation;
  sizes before, after;  ///< the padding
  bool ceil_mode;

  template <class List, class Item>
  [[nodiscard]] constexpr List for_each_axis(Item item) const {
    List result{};
    for (int axis = 0; axis < rank; ++axis) result.add(item(axis));
    return result;
  }

  [[nodiscard]] constexpr extent span(int axis) const { return dilation[axis] * (kernel[axis] - 1) + 1; }

  [[nodiscard]] constexpr extent padded_length(int axis, extent length) const {
    return before[axis] + length + after[axis];
  }

  /// Under `ceil_mode` the last window may overhang the padding, but it may not start there.
  [[nodiscard]] constexpr extent steps(int axis, extent length) const {
    const extent room = padded_length(axis, length) - span(axis) + (ceil_mode ? stride[axis] - 1 : 0);
    if (room < 0) return 0;
    const extent last = room / stride[axis];
    return ceil_mode && last * stride[axis] >= before[axis] + length ? last : last + 1;
  }

  /// The spatial extents of the output, for a sample of the shape `input`.
  [[nodiscard]] constexpr extents positions(const extents& input) const {
    return for_each_axis<extents>([&](int axis) { return steps(axis, input[axis + 1]); });
  }

  [[nodiscard]] constexpr extents taps() const {
    return for_each_axis<extents>([&](int axis) { return kernel[axis]; });
  }

  [[nodiscard]] constexpr extents spans() const {
    return for_each_axis<extents>([&](int axis) { return span(axis); });
  }

  /// Where the input is read, given the loops over the output's positions and over the kernel.
  [[nodiscard]] constexpr index_map reads(const index_map& position, const index_map& tap) const {
    return for_each_axis<index_map>(
        [&](int axis) { return stride[axis] * position[axis] + dilation[axis] * tap[axis] - before[axis]; });
  }
};

/// The shape of the output of `Rule::geometry`, or what is wrong.
template <class Rule, extent Channels, class Shape>
constexpr auto slide(Shape /*input*/) {
  constexpr const window& geometry = Rule::geometry;
  if constexpr (Shape::rank != geometry.rank + 1) {
    return std::conditional_t<geometry.rank == 1, needs_channels_and_length<Shape>,
                              needs_channels_height_and_width<Shape>>{};
  } else if constexpr (geometry.rank == 1 && !(geometry.kernel.uniform() && geometry.stride.uniform() &&
                                               geometry.dilation.uniform() && geometry.before.uniform())) {
    return a_1d_layer_takes_single_sizes{};
  } else if constexpr (Channels <= 0 || !geometry.kernel.at_least(1) || !geometry.stride.at_least(1) ||
                       !geometry.dilation.at_least(1)) {
    return sizes_must_be_positive{};
  } else if constexpr (!geometry.before.at_least(0)) {
    return padding_must_not_be_negative{};
  } else if constexpr (volume(geometry.positions(Shape::dimensions)) == 0) {
    return window_is_larger_than_padded_input<decltype(to_shape<geometry.spans()>()), Shape>{};
  } else {
    return to_shape<extents::of(Channels, geometry.positions(Shape::dimensions))>();
  }
}

}  // namespace ingot::dsl
