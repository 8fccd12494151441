#pragma once

#include <cmath>
#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

namespace formula {

inline float shifted_exp(float x, float shift) { return std::exp(x - shift); }

}  // namespace formula

/// exp(x - shift) and its sum over each row. The shift, a row's largest value, prevents overflow. It
/// cancels in whatever is made of these, so no gradient need pass through it.
struct exponentials {
  tensor shift, powers, total;
};

constexpr exponentials exponentiate(graph& target, const tensor& x) {
  const tensor shift = target.stop_gradient(target.reduce_rows(combiner::max, x));
  const tensor powers = target.map<formula::shifted_exp>(x.shape, x, shift);
  return {shift, powers, target.reduce_rows(combiner::sum, powers)};
}

constexpr tensor probabilities(graph& target, const tensor& logits) {
  const exponentials parts = exponentiate(target, logits);
  return target.map<formula::divide>(logits.shape, parts.powers, parts.total);
}

struct softmax : rule {
  static constexpr head_summary head{head_kind::softmax, 0, 1, {}};

  static constexpr text spelled() { return spell("softmax"); }

  template <class Shape>
  static constexpr auto output(Shape /*input*/) {
    return std::conditional_t<Shape::rank == 1, Shape, needs_a_vector_so_add_flatten<Shape>>{};
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    graph.scores = x;
    return probabilities(graph, x);
  }
};

}  // namespace ingot::dsl

namespace ingot {

inline constexpr dsl::single<dsl::softmax> softmax{};

}  // namespace ingot
