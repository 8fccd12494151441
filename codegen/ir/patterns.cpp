#include "ir/patterns.hpp"

#include <algorithm>

namespace ingot::ir {
namespace {

constexpr extent largest_matrix = 8;

/// The number of factors, or 0 if `body` is not a product of arguments.
std::size_t factors(scalar body) {
  if (body->op == scalar_op::argument) return 1;
  if (body->op != scalar_op::multiply) return 0;
  const std::size_t left = factors(body->operands[0]);
  const std::size_t right = factors(body->operands[1]);
  return left > 0 && right > 0 ? left + right : 0;
}

bool is_sum_of_products(value tensor) {
  return tensor->kind == op::compute && tensor->combine == combiner::sum && tensor->operands.size() > 1 &&
         factors(tensor->body) == tensor->operands.size() && !reduced_loops(tensor).empty();
}

std::optional<axis_matrix> as_axis_matrix(value tensor, int operand) {
  const auto& [source, index, fill] = tensor->operands[operand];
  if (source->kind != op::constant || index.size() != 2 || std::ranges::max(source->shape) > largest_matrix)
    return {};
  auto from = index[0].plain_axis();
  auto to = index[1].plain_axis();
  if (!from || !to || !in_range(index, tensor->loops, source->shape)) return {};
  if (mentions(tensor->destination, *from)) std::swap(from, to);
  if (mentions(tensor->destination, *from) || !mentions(tensor->destination, *to)) return {};
  return axis_matrix{.operand = operand, .from_loop = *from, .to_loop = *to};
}

}  // namespace

std::optional<transform> as_transform(value tensor) {
  if (!is_sum_of_products(tensor)) return {};
  transform found{};
  std::vector<int> from_loops;
  for (int operand = 0; operand < std::ssize(tensor->operands); ++operand) {
    if (const auto matrix = as_axis_matrix(tensor, operand)) {
      found.matrices.push_back(*matrix);
      from_loops.push_back(matrix->from_loop);
    } else {
      found.data = operand;
    }
  }
  std::ranges::sort(from_loops);
  if (found.matrices.size() + 1 != tensor->operands.size() || from_loops != reduced_loops(tensor)) return {};
  const auto is_read = [&](const axis_matrix& matrix) {
    return mentions(tensor->operands[found.data].index, matrix.to_loop);
  };
  if (found.matrices.size() > 2 || std::ranges::any_of(found.matrices, is_read)) return {};
  if (found.matrices.size() == 2 && found.matrices[0].to_loop == found.matrices[1].to_loop) return {};
  return found;
}

bool is_contraction(value tensor) {
  return is_sum_of_products(tensor) && tensor->operands.size() == 2 && !as_transform(tensor);
}

bool is_copy(value tensor) {
  return tensor->kind == op::compute && tensor->body == argument(0) && reduced_loops(tensor).empty();
}

bool is_injective(value computed) {
  return std::ranges::all_of(computed->destination, [&](const affine& expression) {
    std::vector<std::pair<extent, extent>> places;
    places.reserve(expression.terms.size());
    for (const auto [loop, factor] : expression.terms)
      places.emplace_back(std::abs(factor), computed->loops[loop]);
    std::ranges::sort(places);
    extent reach = 0;
    for (const auto [factor, size] : places) {
      if (factor <= reach) return false;
      reach += factor * (size - 1);
    }
    return true;
  });
}

bool is_assigned(value computed) {
  std::size_t terms = 0;
  for (std::size_t i = 0; i < computed->shape.size(); ++i) {
    const affine& expression = computed->destination[i];
    terms += expression.terms.size();
    if (computed->shape[i] == batch) continue;
    const interval reached = range(expression, computed->loops);
    if (!digits({.terms = expression.terms}, computed->loops) || reached.first > 0 ||
        reached.last < computed->shape[i] - 1) {
      return false;
    }
  }
  return terms + reduced_loops(computed).size() == computed->loops.size();
}

std::optional<int> batch_loop(value computed) {
  const auto found = std::ranges::find(computed->loops, batch);
  if (found == computed->loops.end()) return {};
  return static_cast<int>(found - computed->loops.begin());
}

bool sums_rows(value tensor) { return batch_loop(tensor) && !has_batch(tensor); }

bool is_generated(value tensor) {
  return tensor->kind == op::position || tensor->kind == op::noise || tensor->kind == op::row_count;
}

index_map loops_at(value map, const index_map& index) {
  index_map loops;
  for (std::size_t i = 0; i < index.size(); ++i) {
    if (map->shape[i] != 1) loops.push_back(index[i]);
  }
  return loops;
}

}  // namespace ingot::ir
