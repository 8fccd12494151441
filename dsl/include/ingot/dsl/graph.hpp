// The primitives that layers and losses are made of.
#pragma once

#include <ingot/dsl/description.hpp>
#include <ingot/dsl/indexing.hpp>

namespace ingot::dsl {

/// Scalar functions. The generator reads their bodies, as it does a user's.
namespace formula {

inline float copy(float x) { return x; }
inline float add(float a, float b) { return a + b; }
inline float subtract(float a, float b) { return a - b; }
inline float multiply(float a, float b) { return a * b; }
inline float divide(float a, float b) { return a / b; }
inline float square(float x) { return x * x; }
inline float average(float total, float rows, float per_row) { return total / (rows * per_row); }

}  // namespace formula

struct loop_nest {
  extents shape;  ///< of the result
  extents loops;
  index_map destination;
  combiner combine = combiner::sum;
};

/// Appends operations to a description.
class graph {
 public:
  constexpr explicit graph(description& target) : target_(target) {}

  template <auto Body, class... Operands>
  constexpr tensor compute(const loop_nest& nest, const Operands&... operands) {
    const tensor result = start(primitive::compute, nest.shape);
    operation& made = operation_of(result);
    made.loops = nest.loops;
    made.destination = nest.destination;
    made.combine = nest.combine;
    made.body = handle_of<Body>;
    (made.operands.add(operand(operands)), ...);
    return result;
  }

  /// result[i...] = Body(operands...), over the loops `shape`.
  template <auto Body, class... Operands>
  constexpr tensor map(const extents& shape, const Operands&... operands) {
    return compute<Body>({shape, shape, axes(0, shape.size)}, operands...);
  }

  /// Joins `read` over the `inner` loops, which follow those of `shape`.
  constexpr tensor reduce(combiner combine, const extents& shape, const extents& inner, const access& read) {
    return compute<formula::copy>({shape, extents::of(shape, inner), axes(0, shape.size), combine}, read);
  }

  /// Sums left * right over the `inner` loops, which follow those of `shape`.
  constexpr tensor contract(const extents& shape, const extents& inner, const access& left,
                            const access& right) {
    return compute<formula::multiply>({shape, extents::of(shape, inner), axes(0, shape.size)}, left, right);
  }

  /// One number for each row of `x`.
  constexpr tensor reduce_rows(combiner combine, const tensor& x) {
    return reduce(combine, extents::of(batch), x.sample(), operand(x));
  }

  /// The mean of all of `x`, over the whole batch.
  constexpr tensor mean(const tensor& x) {
    const tensor total = reduce(combiner::sum, {}, x.shape, operand(x));
    return map<formula::average>({}, total, row_count(), volume(x.sample()));
  }

  /// The member of the kernels' call named `member`, which holds a `sample` for each row.
  constexpr tensor input(const char* member, const extents& sample) {
    const tensor result = start(primitive::input, extents::of(batch, sample));
    operation_of(result).name = spell(member);
    return result;
  }

  constexpr tensor parameter(const text& key, const extents& shape) {
    const tensor result = start(primitive::parameter, shape);
    operation_of(result).name = key;
    return result;
  }

  constexpr tensor constant(const list<double, max_elements>& elements) {
    const tensor result = start(primitive::constant, extents::of(elements.size));
    operation_of(result).elements = elements;
    return result;
  }

  /// The position along loop `loop`, which has `size` steps, as a value.
  constexpr access position(int loop, extent size) {
    return start(primitive::position, extents::of(size))(axis(loop));
  }

  /// Uniform on [0, 1), and independent of all other noise.
  constexpr tensor noise(const extents& shape) {
    const tensor result = start(primitive::noise, shape);
    operation_of(result).stream = streams_++;
    return result;
  }

  constexpr tensor row_count() { return start(primitive::row_count, {}); }

  constexpr tensor stop_gradient(const tensor& x) {
    const tensor result = start(primitive::stop_gradient, x.shape);
    operation_of(result).operands.add(operand(x));
    return result;
  }

  constexpr description& target() { return target_; }

 private:
  constexpr tensor start(primitive kind, const extents& shape) {
    const tensor result{target_.operations.size++, shape};
    operation_of(result).kind = kind;
    operation_of(result).shape = shape;
    return result;
  }

  constexpr operation& operation_of(const tensor& result) { return target_.operations[result.source]; }

  description& target_;
  int streams_ = 0;
};

}  // namespace ingot::dsl
