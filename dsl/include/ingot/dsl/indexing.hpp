// The notation in which layers index tensors: `weight(axis(1), axis(2))`.
#pragma once

#include <ingot/dsl/description.hpp>

namespace ingot::dsl {

constexpr affine axis(int position) {
  affine result{};
  result.coefficients[position] = 1;
  return result;
}

/// `count` consecutive axes.
constexpr index_map axes(int first, int count) {
  index_map result{};
  for (int i = 0; i < count; ++i) result.add(axis(first + i));
  return result;
}

constexpr affine operator+(affine a, extent offset) {
  a.offset += offset;
  return a;
}

constexpr affine operator-(const affine& a, extent offset) { return a + -offset; }

constexpr affine operator+(affine a, const affine& b) {
  for (int i = 0; i < max_rank; ++i) a.coefficients[i] += b.coefficients[i];
  return a + b.offset;
}

constexpr affine operator*(extent factor, affine a) {
  for (extent& coefficient : a.coefficients) coefficient *= factor;
  a.offset *= factor;
  return a;
}

/// The loop over the batch, which comes first wherever there is one.
inline constexpr affine row = axis(0);

/// The result of an operation.
struct tensor {
  int source;
  extents shape;

  /// Each part is an `affine`, or an `index_map` to splice in.
  template <class... Parts>
  constexpr access operator()(const Parts&... index) const {
    return {source, index_map::of(index...), 0};
  }

  /// The shape less the batch.
  [[nodiscard]] constexpr extents sample() const { return shape.from(1); }
};

constexpr access padded(access read, double fill) {
  read.fill = fill;
  return read;
}

/// An operand is an access, a number, or a tensor whose dimensions are the outermost loops.
constexpr access operand(const access& read) { return read; }
constexpr access operand(double number) { return {no_source, {}, number}; }
constexpr access operand(const tensor& whole) { return whole(axes(0, whole.shape.size)); }

}  // namespace ingot::dsl
