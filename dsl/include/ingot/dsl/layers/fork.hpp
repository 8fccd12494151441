// Branches that read the same tensor, and whose results are joined.
#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

/// A flow that stands where the branches start, with the shapes of those that are done.
template <class Start, class... Shapes>
struct forked {};

struct infer_branch {
  template <class Failure, class Branch>
  constexpr Failure operator()(Failure fault, Branch /*branch*/) const {
    return fault;
  }

  template <class Start, class... Shapes, class Branch>
  constexpr auto operator()(forked<Start, Shapes...> /*done*/, Branch /*branch*/) const {
    using end = decltype(Branch::infer(Start{}));
    if constexpr (failed<end>) {
      return end{};
    } else {
      using next = flow<typename Start::output, typename Start::last, end::entries, end::parameters>;
      return forked<next, Shapes..., typename end::output>{};
    }
  }
};

/// `Join` is a rule whose `output` takes each branch's shape, and whose `lower` an array of their tensors.
template <class Join, class... Branches>
struct fork {
  template <class Flow>
  static constexpr auto infer(Flow /*before*/) {
    if constexpr (Flow::entries == 0) {
      return failure<network_must_start_with_input, 0>{};
    } else {
      return join(
          boost::hana::fold_left(boost::hana::basic_tuple<Branches...>{}, forked<Flow>{}, infer_branch{}));
    }
  }

  static constexpr void enlist(outline& layers) {
    ((layers.mark(spell("branch(")), Branches::enlist(layers), layers.mark(spell(")"))), ...);
    layers.add(Join::spelled(), 0);
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const tensor ends[]{Branches::lower(graph, x)...};  // braces fix the order
    graph.begin_layer();
    return graph.end_layer(Join::lower(graph, ends));
  }

 private:
  template <failed Failure>
  static constexpr Failure join(Failure fault) {
    return fault;
  }

  template <class Start, class... Shapes>
  static constexpr auto join(forked<Start, Shapes...> /*done*/) {
    return advanced<Start, Join, decltype(Join::output(Shapes{}...))>{};
  }
};

}  // namespace ingot::dsl
