// How a tile joins its terms. Each matches the IR's combiner of the same name.
#pragma once

#include <ingot/kernels/vector.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// Kernels are compiled with -ffp-contract=fast, so adding a product is one multiply-add.
struct sum_of {
  static constexpr float neutral = 0;
  INGOT_INLINE static vec start() { return splat(neutral); }
  INGOT_INLINE static void add(vec& state, vec term) { state += term; }
  INGOT_INLINE vec operator()(vec a, vec b) const { return a + b; }
};

struct max_of {
  static constexpr float neutral = -infinity;
  INGOT_INLINE static mask beats(vec term, vec best) { return term > best || isnan(term); }
  INGOT_INLINE static vec start() { return splat(neutral); }
  INGOT_INLINE static void add(vec& state, vec term) { state = max_of{}(state, term); }
  INGOT_INLINE vec operator()(vec a, vec b) const { return select(beats(b, a), b, a); }
};

/// The maximum so far, the number of the term that gave it, and how many terms there have been.
struct race {
  vec best, winner, seen;
};

/// Takes its terms in order, with columns in the lanes and one copy.
struct argmax_of {
  INGOT_INLINE static race start() { return {max_of::start(), splat(0), splat(0)}; }
  INGOT_INLINE static void add(race& state, vec term) {
    const mask wins = max_of::beats(term, state.best);
    state = {select(wins, term, state.best), select(wins, state.seen, state.winner), state.seen + splat(1)};
  }
};

}  // namespace ingot::kernels::INGOT_TARGET
