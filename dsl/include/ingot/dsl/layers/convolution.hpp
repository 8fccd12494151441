#pragma once

#include <ingot/dsl/layers/linear.hpp>
#include <ingot/dsl/layers/window.hpp>

namespace ingot::dsl {

struct same_padding {};

/// Zeros on both sides of each axis, written `1`, `{1, 2}` or `same`.
struct padding_sizes : sizes {
  bool same = false;

  constexpr padding_sizes(extent both) : sizes(both) {}
  constexpr padding_sizes(extent height, extent width) : sizes(height, width) {}
  constexpr padding_sizes(same_padding /*same*/) : sizes(0), same(true) {}
};

struct convolution_options {
  sizes stride = 1;
  padding_sizes padding = 0;
  sizes dilation = 1;
  extent groups = 1;
  bool bias = true;
};

/// Where `same` padding is uneven, the extra zero goes after the input.
constexpr window convolution_window(int rank, sizes kernel, const convolution_options& options) {
  window result{rank, kernel, options.stride, options.dilation, options.padding, options.padding, false};
  for (int axis = 0; options.padding.same && axis < 2; ++axis) {
    result.before.along[axis] = (result.span(axis) - 1) / 2;
    result.after.along[axis] = result.span(axis) / 2;
  }
  return result;
}

struct same_padding_needs_stride_1 {};
template <class Given>
struct groups_must_divide_input_and_output_channels {};

template <int Rank, extent Channels, sizes Kernel, convolution_options Options>
struct convolution : linear {
  static constexpr window geometry = convolution_window(Rank, Kernel, Options);
  static constexpr extent groups = Options.groups;

  static constexpr text spelled() {
    const sizes padding = Options.padding;
    option_list options;
    options.add(Options.stride != 1, "stride", Options.stride)
        .add(Options.padding.same, "padding", "same")
        .add(padding != 0, "padding", padding)
        .add(Options.dilation != 1, "dilation", Options.dilation)
        .add(groups != 1, "groups", groups)
        .add(!Options.bias, "bias", "false");
    return spell("conv", Rank, "d<", Channels, ", ", Kernel, options.spelled(), ">");
  }

  template <class Shape>
  static constexpr auto output(Shape /*input*/) {
    using result = decltype(slide<convolution, Channels>(Shape{}));
    if constexpr (is_shape<result> && Options.padding.same && Options.stride != 1) {
      return same_padding_needs_stride_1{};
    } else if constexpr (is_shape<result> &&
                         (groups <= 0 || Shape::dimensions[0] % groups != 0 || Channels % groups != 0)) {
      return groups_must_divide_input_and_output_channels<Shape>{};
    } else {
      return result{};
    }
  }

  static constexpr state tensors(const extents& input) {
    return weight_and_bias(extents::of(Channels, input[0] / groups, geometry.taps()), Options.bias);
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const extent inputs_in_group = x.shape[1] / groups;
    const extent outputs_in_group = Channels / groups;
    const extents positions = geometry.positions(x.sample());

    const affine group = axis(1);
    const affine out = outputs_in_group * group + axis(2);
    const index_map position = axes(3, Rank);
    const affine in = axis(3 + Rank);
    const index_map tap = axes(4 + Rank, Rank);

    const tensor product = graph.compute<formula::multiply>(
        {.shape = extents::of(batch, Channels, positions),
         .loops = extents::of(batch, groups, outputs_in_group, positions, inputs_in_group, geometry.taps()),
         .destination = index_map::of(row, out, position)},
        x(row, inputs_in_group * group + in, geometry.reads(position, tap)),
        graph.load("weight")(out, in, tap));
    return Options.bias ? add_bias(graph, product) : product;
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// Padding that keeps a convolution's output as large as its input.
inline constexpr dsl::same_padding same{};

/// `nn.Conv1d`.
template <dsl::extent Channels, dsl::sizes Kernel,
          dsl::convolution_options Options = dsl::convolution_options{}>
inline constexpr dsl::single<dsl::convolution<1, Channels, Kernel, Options>> conv1d{};

/// `nn.Conv2d`.
template <dsl::extent Channels, dsl::sizes Kernel,
          dsl::convolution_options Options = dsl::convolution_options{}>
inline constexpr dsl::single<dsl::convolution<2, Channels, Kernel, Options>> conv2d{};

}  // namespace ingot
