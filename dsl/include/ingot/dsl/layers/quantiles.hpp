#pragma once

#include <ingot/dsl/layers/distribution.hpp>

namespace ingot::dsl {

namespace formula {

inline float quantile_step(float score, float position) { return position == 0 ? score : softplus(score); }
inline float up_to(float x, float position, float last) { return position <= last ? x : 0; }

}  // namespace formula

struct levels_must_rise_between_zero_and_one {};

/// Each quantile is the one before plus a step that is never negative, so they cannot cross.
template <real... Levels>
struct quantiles : distribution<sizeof...(Levels)> {
  static constexpr extent count = sizeof...(Levels);
  static constexpr head_summary head{head_kind::quantiles, 1, count,
                                     list<double, max_elements>::of(Levels.value...)};

  static constexpr text spelled() { return spell_template("quantiles", Levels...); }

  template <class Shape>
  static constexpr auto output(Shape input) {
    if constexpr (levels_rise()) {
      return distribution<count>::output(input);
    } else {
      return levels_must_rise_between_zero_and_one{};
    }
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const tensor scores = quantiles::score(graph, x);
    const tensor steps = graph.map<formula::quantile_step>(scores.shape, scores, graph.position(1, count));
    return graph.compute<formula::up_to>({scores.shape, extents::of(batch, count, count), axes(0, 2)},
                                         steps(row, axis(2)), graph.position(2, count),
                                         graph.position(1, count));
  }

 private:
  static constexpr bool levels_rise() {
    double before = 0;
    for (const double level : head.levels) {
      if (!(level > before)) return false;
      before = level;
    }
    return before < 1;
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// A dense layer that gives these quantiles of one target.
template <dsl::real... Levels>
  requires(sizeof...(Levels) <= dsl::max_elements)
inline constexpr dsl::single<dsl::quantiles<Levels...>> quantiles{};

}  // namespace ingot
