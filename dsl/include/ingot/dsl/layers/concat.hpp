#pragma once

#include <ingot/dsl/layers/fork.hpp>
#include <utility>

namespace ingot::dsl {

namespace formula {

template <std::size_t>
using term = float;

template <std::size_t... Each>
float sum(term<Each>... terms) {
  return (... + terms);
}

}  // namespace formula

template <class First, class Other>
struct shapes_differ_beyond_the_first_axis {};
template <int Limit>
struct has_more_branches_than {};

struct concat : rule {
  static constexpr text spelled() { return spell("concat"); }

  template <class First, class... Others>
  static constexpr auto output(First /*first*/, Others... others) {
    if constexpr (sizeof...(Others) >= max_operands) {
      return has_more_branches_than<max_operands>{};
    } else {
      return stack<First, First::dimensions[0]>(others...);
    }
  }

  /// Each part is read at its offset, is zero elsewhere, and is added to the others.
  template <std::size_t Count>
  static constexpr tensor lower(lowering& graph, const tensor (&parts)[Count]) {
    const extents rest = parts[0].shape.from(2);
    list<access, max_operands> reads{};
    extent length = 0;
    for (const tensor& part : parts) {
      reads.add(part(row, axis(1) - length, axes(2, rest.size)));
      length += part.shape[1];
    }
    return [&]<std::size_t... Each>(std::index_sequence<Each...>) {
      return graph.map<&formula::sum<Each...>>(extents::of(batch, length, rest), reads[Each]...);
    }(std::make_index_sequence<Count>{});
  }

 private:
  template <class First, extent Length>
  static constexpr auto stack() {
    return to_shape<extents::of(Length, First::dimensions.from(1))>();
  }

  template <class First, extent Length, class Next, class... Rest>
  static constexpr auto stack(Next /*next*/, Rest... rest) {
    if constexpr (Next::dimensions.from(1) == First::dimensions.from(1)) {
      return stack<First, Length + Next::dimensions[0]>(rest...);
    } else {
      return shapes_differ_beyond_the_first_axis<First, Next>{};
    }
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `torch.cat([first(x), others(x)...], dim=1)`.
template <class... First, class... Others>
constexpr auto concat(dsl::sequence<First...> /*first*/, Others... /*others*/) {
  return dsl::sequence<dsl::fork<dsl::concat, dsl::sequence<First...>, Others...>>{};
}

}  // namespace ingot
