#pragma once

#include <ingot/dsl/layers/linear.hpp>

namespace ingot::dsl {

struct dense_options {
  bool bias = true;
};

template <extent Outputs, dense_options Options = dense_options{}>
struct dense : linear {
  static constexpr text spelled() {
    return spell("dense<", Outputs, Options.bias ? ">" : ", {.bias = false}>");
  }

  template <class Shape>
  static constexpr auto output(Shape /*input*/) {
    if constexpr (Outputs <= 0) {
      return sizes_must_be_positive{};
    } else if constexpr (Shape::rank != 1) {
      return needs_a_vector_so_add_flatten<Shape>{};
    } else {
      return shape<Outputs>{};
    }
  }

  static constexpr state tensors(const extents& input) {
    return weight_and_bias(extents::of(Outputs, input), Options.bias);
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const affine out = axis(1);
    const affine in = axis(2);
    const tensor product =
        graph.contract(extents::of(batch, Outputs), x.sample(), x(row, in), graph.load("weight")(out, in));
    return Options.bias ? add_bias(graph, product) : product;
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `nn.Linear`.
template <dsl::extent Outputs, dsl::dense_options Options = dsl::dense_options{}>
inline constexpr dsl::single<dsl::dense<Outputs, Options>> dense{};

}  // namespace ingot
