// Shapes: types while a model is checked, values while it is lowered.
#pragma once

#include <cstdint>
#include <ingot/dsl/list.hpp>
#include <type_traits>

namespace ingot::dsl {

using extent = std::int64_t;

/// The most dimensions of a tensor, the batch among them, and the most loops of an operation.
inline constexpr int max_rank = 8;

using extents = list<extent, max_rank>;

/// The extent of the batch, which is known only at run time.
inline constexpr extent batch = -1;

constexpr extent volume(const extents& dimensions) {
  extent product = 1;
  for (const extent dimension : dimensions) product *= dimension;
  return product;
}

/// The shape of one sample.
template <extent... Dimensions>
struct shape {
  static constexpr int rank = sizeof...(Dimensions);
  static constexpr extent size = (extent{1} * ... * Dimensions);
  static constexpr extents dimensions = extents::of(Dimensions...);

  constexpr extent operator[](int axis) const { return dimensions[axis]; }

  template <extent... Others>
  constexpr bool operator==(shape<Others...> /*other*/) const {
    return std::is_same_v<shape, shape<Others...>>;
  }
};

template <class Type>
inline constexpr bool is_shape = false;
template <extent... Dimensions>
inline constexpr bool is_shape<shape<Dimensions...>> = true;

template <extents Dimensions, extent... Taken>
constexpr auto to_shape() {
  if constexpr (sizeof...(Taken) == Dimensions.size) {
    return shape<Taken...>{};
  } else {
    return to_shape<Dimensions, Taken..., Dimensions[sizeof...(Taken)]>();
  }
}

}  // namespace ingot::dsl

namespace ingot {

/// To compare with: `static_assert(classifier.input_shape == ingot::shape<1, 28, 28>)`.
template <dsl::extent... Dimensions>
inline constexpr dsl::shape<Dimensions...> shape{};

}  // namespace ingot
