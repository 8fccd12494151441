#pragma once

#include <ingot/dsl/layers/input.hpp>

namespace ingot::dsl {

/// The row-major position within a sample, over loops that follow the batch.
constexpr affine flat_position(const extents& sample) {
  affine position{};
  for (int i = 0; i < sample.size; ++i) position = sample[i] * position + axis(1 + i);
  return position;
}

struct identity : shape_preserving {
  static constexpr text spelled() { return spell("identity"); }
  static constexpr tensor lower(lowering& /*graph*/, const tensor& x) { return x; }
};

struct flatten : rule {
  static constexpr text spelled() { return spell("flatten"); }

  template <class Shape>
  static constexpr shape<Shape::size> output(Shape /*input*/) {
    return {};
  }

  /// The destination does the arithmetic: reading at a flat position would take a division.
  static constexpr tensor lower(lowering& graph, const tensor& x) {
    return graph.compute<formula::copy>({.shape = extents::of(batch, volume(x.sample())),
                                         .loops = x.shape,
                                         .destination = index_map::of(row, flat_position(x.sample()))},
                                        x);
  }
};

template <class Given, class Wanted>
struct element_counts_differ {};

template <extent... Dimensions>
struct reshape : rule {
  static constexpr text spelled() { return spell_template("reshape", Dimensions...); }

  template <class Shape>
  static constexpr auto output(Shape /*input*/) {
    using wanted = decltype(declared_shape<Dimensions...>());
    constexpr bool differ = is_shape<wanted> && Shape::size != (extent{1} * ... * Dimensions);
    return std::conditional_t<differ, element_counts_differ<Shape, wanted>, wanted>{};
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const extents sample = extents::of(Dimensions...);
    const tensor flat = flatten::lower(graph, x);
    return graph.map<formula::copy>(extents::of(batch, sample), flat(row, flat_position(sample)));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `nn.Identity`: the branch of a `concat` that passes its input on.
inline constexpr dsl::single<dsl::identity> identity{};

/// `nn.Flatten`.
inline constexpr dsl::single<dsl::flatten> flatten{};

/// Gives each sample this shape, keeping the row-major order of its elements.
template <dsl::extent... Dimensions>
inline constexpr dsl::single<dsl::reshape<Dimensions...>> reshape{};

}  // namespace ingot
