#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

template <class Given>
struct range_is_empty_or_outside_the_first_axis {};

template <extent Begin, extent End>
struct slice : rule {
  static constexpr text spelled() { return spell_template("slice", Begin, End); }

  template <extent First, extent... Rest>
  static constexpr auto output(shape<First, Rest...> /*input*/) {
    constexpr bool fits = Begin >= 0 && End > Begin && First >= End;
    return std::conditional_t<fits, shape<End - Begin, Rest...>,
                              range_is_empty_or_outside_the_first_axis<shape<First, Rest...>>>{};
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const extents rest = x.shape.from(2);
    return graph.map<formula::copy>(extents::of(batch, End - Begin, rest),
                                    x(row, axis(1) + Begin, axes(2, rest.size)));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `x[:, Begin:End]`: a part of each sample's first axis.
template <dsl::extent Begin, dsl::extent End>
inline constexpr dsl::single<dsl::slice<Begin, End>> slice{};

}  // namespace ingot
