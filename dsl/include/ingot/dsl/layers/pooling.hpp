#pragma once

#include <bit>
#include <ingot/dsl/layers/window.hpp>

namespace ingot::dsl {

namespace formula {

/// The divisor along one axis counts the padding, but not what overhangs it.
inline float divide_by_cover(float total, float position, float stride, float kernel, float padded_length) {
  const float room = padded_length - position * stride;
  return total / (room < kernel ? room : kernel);
}

}  // namespace formula

struct pool_options {
  sizes stride = 0;  ///< 0 stands for the kernel's size
  sizes padding = 0;
  bool ceil_mode = false;
};

struct padding_must_be_at_most_half_the_window {};
template <class Given>
struct needs_channels_and_positions {};

template <name Kind, int Rank, sizes Kernel, pool_options Options>
struct pool : rule {
  static constexpr sizes stride = Options.stride == 0 ? Kernel : Options.stride;
  static constexpr window geometry{
      Rank, Kernel, stride, 1, Options.padding, Options.padding, Options.ceil_mode};

  static constexpr text spelled() {
    option_list options;
    options.add(stride != Kernel, "stride", stride)
        .add(Options.padding != 0, "padding", Options.padding)
        .add(Options.ceil_mode, "ceil_mode", "true");
    return spell(Kind.letters, "_pool", Rank, "d<", Kernel, options.spelled(), ">");
  }

  template <class Shape>
  static constexpr auto output(Shape /*input*/) {
    using result = decltype(slide<pool, Shape::dimensions[0]>(Shape{}));
    constexpr bool overpadded = 2 * Options.padding[0] > Kernel[0] || 2 * Options.padding[1] > Kernel[1];
    return std::conditional_t<is_shape<result> && overpadded, padding_must_be_at_most_half_the_window,
                              result>{};
  }

  static constexpr tensor join_windows(lowering& graph, const tensor& x, combiner combine, double fill) {
    const access read = x(row, axis(1), geometry.reads(axes(2, Rank), axes(2 + Rank, Rank)));
    return graph.reduce(combine, extents::of(batch, x.shape[1], geometry.positions(x.sample())),
                        geometry.taps(), padded(read, fill));
  }
};

template <int Rank, sizes Kernel, pool_options Options>
struct max_pool : pool<"max", Rank, Kernel, Options> {
  static constexpr tensor lower(lowering& graph, const tensor& x) {
    // By its bits, as naming it draws a warning under a user's -ffast-math.
    constexpr auto minus_infinity = std::bit_cast<double>(0xfff0'0000'0000'0000);
    return max_pool::join_windows(graph, x, combiner::max, minus_infinity);
  }
};

template <int Rank, sizes Kernel, pool_options Options>
struct avg_pool : pool<"avg", Rank, Kernel, Options> {
  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const window& geometry = avg_pool::geometry;
    tensor y = avg_pool::join_windows(graph, x, combiner::sum, 0);
    extent divisor = 1;
    for (int i = 0; i < Rank; ++i) {
      const extent steps = y.shape[2 + i];
      const extent length = geometry.padded_length(i, x.shape[2 + i]);
      if ((steps - 1) * geometry.stride[i] + Kernel[i] <= length) {
        divisor *= Kernel[i];
      } else {
        y = graph.map<formula::divide_by_cover>(y.shape, y, graph.position(2 + i, steps), geometry.stride[i],
                                                Kernel[i], length);
      }
    }
    return graph.map<formula::divide>(y.shape, y, divisor);
  }
};

struct global_avg_pool : rule {
  static constexpr int numbers = 2;

  static constexpr text spelled() { return spell("global_avg_pool"); }

  template <class Shape>
  static constexpr auto output(Shape /*input*/) {
    return std::conditional_t<Shape::rank == 1, needs_channels_and_positions<Shape>,
                              shape<Shape::dimensions[0]>>{};
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const extents positions = x.shape.from(2);
    const tensor total = graph.reduce(combiner::sum, extents::of(batch, x.shape[1]), positions, operand(x));
    return graph.map<formula::divide>(total.shape, total, volume(positions));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `nn.MaxPool1d`.
template <dsl::sizes Kernel, dsl::pool_options Options = dsl::pool_options{}>
inline constexpr dsl::single<dsl::max_pool<1, Kernel, Options>> max_pool1d{};

/// `nn.MaxPool2d`.
template <dsl::sizes Kernel, dsl::pool_options Options = dsl::pool_options{}>
inline constexpr dsl::single<dsl::max_pool<2, Kernel, Options>> max_pool2d{};

/// `nn.AvgPool1d`.
template <dsl::sizes Kernel, dsl::pool_options Options = dsl::pool_options{}>
inline constexpr dsl::single<dsl::avg_pool<1, Kernel, Options>> avg_pool1d{};

/// `nn.AvgPool2d`.
template <dsl::sizes Kernel, dsl::pool_options Options = dsl::pool_options{}>
inline constexpr dsl::single<dsl::avg_pool<2, Kernel, Options>> avg_pool2d{};

/// The mean of each channel: `nn.AdaptiveAvgPool2d(1)`, then `nn.Flatten`.
inline constexpr dsl::single<dsl::global_avg_pool> global_avg_pool{};

}  // namespace ingot
