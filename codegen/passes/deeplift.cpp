#include "passes/deeplift.hpp"

#include <algorithm>
#include <numbers>

#include "ir/function.hpp"
#include "ir/linearity.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

scalar magnitude(scalar x) { return apply(scalar_op::abs, {x}); }
scalar at_most(scalar a, scalar b) { return apply(scalar_op::less_equal, {a, b}); }

/// `body` with its argument number `position` replaced.
scalar at(scalar body, int position, scalar replacement) {
  return replace(body, [&](scalar part) {
    return part == argument(position) ? std::optional(replacement) : std::nullopt;
  });
}

/// The rescale rule. Over a short run a secant is mostly rounding, so the mean slope by Gauss's two-point
/// rule stands in for it, unless that misses the rise, as it does across a kink.
scalar rescaled(scalar body, int position, scalar x0, scalar seed) {
  const scalar x = argument(position);
  const scalar y0 = at(body, position, x0);
  const scalar run = x - x0;
  const scalar rise = body - y0;
  const scalar half_slope = scaled_derivative(body, position, literal(0.5)).value_or(literal(0));
  const scalar inset = run * literal((1 - std::numbers::inv_sqrt3) / 2);
  const scalar mean_slope = at(half_slope, position, x0 + inset) + at(half_slope, position, x - inset);
  const scalar rounding = literal(4e-6) * (magnitude(body) + magnitude(y0) + magnitude(x));
  const scalar is_good =
      apply(scalar_op::logical_and,
            {at_most(magnitude(run), literal(0.1)), at_most(magnitude(mean_slope * run - rise), rounding)});
  return seed * select(is_good, mean_slope, rise / run);
}

class rules {
 public:
  rules(value result, value source, value baseline) {
    function all;
    for (const value tensor : topological_order({result})) all.push_back({"", tensor});
    const function twins = substitute(all, {{source, baseline}});
    for (std::size_t i = 0; i < all.size(); ++i) at_baseline_[all[i].tensor] = twins[i].tensor;
  }

  std::optional<value> operator()(value computed, int position, value cotangent) const {
    const auto varies = [&](value tensor) { return at_baseline_.at(tensor) != tensor; };
    if (dependence_on_operands(computed, varies) == dependence::affine)
      return adjoint(computed, position, cotangent);

    const access varying = computed->operands[position];
    computation swapped = definition_of(computed);
    const auto read = [&](access operand) {
      swapped.operands.push_back(std::move(operand));
      return argument(static_cast<int>(swapped.operands.size()) - 1);
    };
    const scalar seed = read({cotangent, computed->destination});
    const scalar x0 = read({at_baseline_.at(varying.source), varying.index, varying.fill});
    if (computed->combine == combiner::sum) {
      swapped.body = rescaled(computed->body, position, x0, seed);
    } else {
      // A window's whole change goes to the winner of the side with the larger maximum. That point changed
      // at least as much, so the ratio lies in [0, 1].
      const value twin = at_baseline_.at(computed);
      const scalar y = read({computed, computed->destination});
      const scalar y0 = read({twin, computed->destination});
      const scalar run = argument(position) - x0;
      const scalar share = select(apply(scalar_op::equal, {run, literal(0)}), seed, seed * ((y - y0) / run));
      const scalar own = select(is_winner(computed, swapped.operands), share, literal(0));
      swapped.body =
          select(at_most(y0, y), own, select(is_winner(twin, swapped.operands), share, literal(0)));
    }
    swapped.shape = varying.source->shape;
    swapped.destination = varying.index;
    swapped.combine = combiner::sum;
    return compute(swapped);
  }

 private:
  std::map<value, value> at_baseline_;
};

}  // namespace

bool has_deeplift_rules(value result, value source) {
  const auto found = dependences(result, source);
  const auto varies = [&](value tensor) { return found.at(tensor) != dependence::none; };
  return std::ranges::all_of(found, [&](const auto& entry) {
    const value tensor = entry.first;
    if (dependence_on_operands(tensor, varies) != dependence::nonlinear) return true;
    return tensor->kind == op::compute &&
           std::ranges::count_if(tensor->operands, varies, &access::source) == 1 &&
           (tensor->combine == combiner::sum || tensor->body == argument(0));
  });
}

value deeplift_multipliers(value result, value cotangent, value source, value baseline) {
  return differentiate(result, cotangent, {source}, rules(result, source, baseline))[0];
}

}  // namespace ingot::passes
