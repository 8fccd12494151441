// A network is a flat sequence of parts. Each part, like the sequence itself, has three static functions:
//
//     infer(flow) -> flow or failure     works out shapes, in types
//     enlist(outline&)                   gives layers their keys
//     lower(lowering&, tensor) -> tensor appends operations; only the generator evaluates it
#pragma once

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/for_each.hpp>
#include <ingot/dsl/lowering.hpp>

namespace ingot::dsl {

/// What is known after some of a network's layers.
template <class Shape, class Last, int Entries, extent Parameters>
struct flow {
  using output = Shape;
  using last = Last;  ///< the rule of the latest layer, taps aside
  static constexpr int entries = Entries;
  static constexpr extent parameters = Parameters;
};

/// Takes the place of a flow from the first fault on. The name of `Cause` is the error's message.
template <class Cause, int Entry>
struct failure {
  using cause = Cause;
  static constexpr int entry = Entry;
};

template <class Flow>
concept failed = requires { typename Flow::cause; };

/// The flow after one more entry of the outline, whose rule gave `Result`: a shape or a cause.
template <class Flow, class Rule, class Result, extent Parameters = 0>
using advanced =
    std::conditional_t<is_shape<Result>, flow<Result, Rule, Flow::entries + 1, Flow::parameters + Parameters>,
                       failure<Result, Flow::entries>>;

struct infer_part {
  template <class Flow, class Part>
  constexpr auto operator()(Flow before, Part /*part*/) const {
    if constexpr (failed<Flow>) {
      return before;
    } else {
      return Part::infer(before);
    }
  }
};

/// The pack stays flat and becomes a tuple only when it is walked: joining tuples at each `|` would
/// take seconds for a deep network.
template <class... Parts>
struct sequence {
  using parts = boost::hana::basic_tuple<Parts...>;

  template <class Flow>
  static constexpr auto infer(Flow before) {
    return boost::hana::fold_left(parts{}, before, infer_part{});
  }

  static constexpr void enlist(outline& layers) {
    boost::hana::for_each(parts{}, [&](auto part) { part.enlist(layers); });
  }

  static constexpr tensor lower(lowering& graph, tensor x) {
    boost::hana::for_each(parts{}, [&](auto part) { x = part.lower(graph, x); });
    return x;
  }
};

template <class... First, class... Second>
constexpr sequence<First..., Second...> operator|(sequence<First...> /*first*/,
                                                  sequence<Second...> /*second*/) {
  return {};
}

}  // namespace ingot::dsl
