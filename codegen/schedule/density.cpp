#include "schedule/density.hpp"

#include <algorithm>

namespace ingot::schedule {
namespace {

using namespace ir;

bool is_zero(scalar part) { return is_literal(part, 0); }

/// The share of elements that a ReLU lets through.
double positive_share(value tensor) {
  if (const double rectified = density(tensor); rectified < 1) return rectified;
  // A shortcut adds values that are positive already.
  const auto is_data = [](const access& operand) { return has_batch(operand.source); };
  return is_map(tensor) && std::ranges::count_if(tensor->operands, is_data) > 1 ? 0.65 : 0.5;
}

/// As the adjoint of a max-pool does, which gives each window's cotangent to one of its elements.
bool routes_to_winners(scalar body) {
  return body->op == scalar_op::select && body->operands[0]->op == scalar_op::equal &&
         body->operands[1]->op == scalar_op::argument && is_zero(body->operands[2]);
}

double density_of(value map, scalar part) {
  const std::vector<scalar>& operands = part->operands;
  if (part->op == scalar_op::argument) return density(map->operands[part->argument].source);
  if (part->op == scalar_op::multiply)
    return std::min(density_of(map, operands[0]), density_of(map, operands[1]));
  if (part->op != scalar_op::select || std::ranges::none_of(operands, is_zero)) return 1;

  const scalar condition = operands[0];
  if (condition->op != scalar_op::less && condition->op != scalar_op::less_equal) return 1;
  const scalar compared = condition->operands[is_zero(condition->operands[0]) ? 1 : 0];
  if (compared->op != scalar_op::argument || std::ranges::none_of(condition->operands, is_zero)) return 1;
  return positive_share(map->operands[compared->argument].source);
}

}  // namespace

double density(value tensor) {
  if (is_map(tensor)) return density_of(tensor, tensor->body);
  if (tensor->kind != op::compute || !routes_to_winners(tensor->body)) return 1;
  const value routed = tensor->operands[tensor->body->operands[1]->argument].source;
  return std::min(density(routed) * static_cast<double>(volume(routed->shape)) /
                      static_cast<double>(volume(tensor->shape)),
                  1.0);
}

}  // namespace ingot::schedule
