#include "passes/pool_first.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "ir/interpret.hpp"
#include "passes/differentiate.hpp"

namespace {

using namespace ingot;
using namespace ingot::ir;

const scalar x = argument(0), zero = literal(0);
const value source = input("input", {batch, 12});

scalar of(scalar_op function) { return apply(function, {x}); }
scalar above_zero(scalar otherwise) { return select(apply(scalar_op::less, {zero, x}), x, otherwise); }

value activated(scalar body) { return map(source->shape, {whole(source)}, body); }

/// Windows of three that overlap and overhang.
value pooled(value tensor) {
  return reduce(combiner::max, {batch, 6}, {batch, 6, 3},
                {tensor, {axis(0), 2 * axis(1) + axis(2) + -1}, -HUGE_VAL});
}

/// The values and the gradient, as text so that NaN equals NaN.
std::string answers(value result) {
  const bindings bound{.rows = 1, .inputs = {{"input", {-2, -1, 0, -3, 0, 2, 2, 1, -1, -1, NAN, 4}}}};
  const value gradient = passes::differentiate(result, map(result->shape, {}, literal(1)), {source})[0];
  std::string text;
  for (const value tensor : {result, gradient}) {
    for (const double number : interpret(tensor, bound))
      text += (std::isnan(number) ? "NaN" : std::to_string(number)) + " ";
  }
  return text;
}

}  // namespace

TEST_CASE("a rising activation moves behind its max-pool, and ties, kinks and NaN give what they gave") {
  for (const scalar body : {select(apply(scalar_op::less_equal, {x, zero}), zero, x),
                            above_zero(literal(0.1) * x), above_zero(of(scalar_op::expm1))}) {
    const value before = pooled(activated(body));
    const value after = passes::pool_first({{"output", before}})[0].tensor;
    CHECK(after->operands[0].source == pooled(source));
    CHECK(answers(after) == answers(before));
  }
}

TEST_CASE("an activation stays before its max-pool if moving it could show") {
  const scalar swallows_nan = above_zero(zero);
  const scalar slopes_at_its_edge = select(apply(scalar_op::less, {x, zero}), zero, x);
  for (const scalar body :
       {x * x, x * of(scalar_op::sigmoid), of(scalar_op::sin), above_zero(literal(-0.1) * x),
        above_zero(of(scalar_op::sigmoid)), swallows_nan, slopes_at_its_edge}) {
    const function results = {{"output", pooled(activated(body))}};
    CHECK(passes::pool_first(results) == results);
  }
  const value maps = activated(of(scalar_op::tanh));
  const function both = {{"output", pooled(maps)}, {"maps", maps}};
  CHECK(passes::pool_first(both) == both);
}
