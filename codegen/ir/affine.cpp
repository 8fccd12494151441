#include "ir/affine.hpp"

#include <algorithm>

namespace ingot::ir {

extent volume(std::span<const extent> shape, extent rows) {
  extent product = 1;
  for (const extent size : shape) product *= size == batch ? rows : size;
  return product;
}

extent affine::coefficient(int axis) const {
  const auto found = terms.find(axis);
  return found == terms.end() ? 0 : found->second;
}

std::optional<int> affine::plain_axis() const {
  if (offset != 0 || terms.size() != 1 || terms.begin()->second != 1) return {};
  return terms.begin()->first;
}

affine axis(int position) { return {.terms = {{position, 1}}}; }

affine operator+(affine a, const affine& b) {
  for (const auto [position, coefficient] : b.terms) {
    a.terms[position] += coefficient;
    if (a.terms[position] == 0) a.terms.erase(position);
  }
  return std::move(a) + b.offset;
}

affine operator+(affine a, extent offset) {
  a.offset += offset;
  return a;
}

affine operator*(extent factor, const affine& a) {
  if (factor == 0) return {};
  affine scaled = a;
  for (auto& term : scaled.terms) term.second *= factor;
  scaled.offset *= factor;
  return scaled;
}

index_map identity(std::size_t rank) {
  index_map index(rank);
  for (std::size_t i = 0; i < rank; ++i) index[i] = axis(static_cast<int>(i));
  return index;
}

affine compose(const affine& expression, const index_map& axes) {
  affine result{.offset = expression.offset};
  for (const auto [position, coefficient] : expression.terms)
    result = result + coefficient * axes.at(position);
  return result;
}

index_map compose(const index_map& index, const index_map& axes) {
  index_map result = index;
  for (affine& expression : result) expression = compose(expression, axes);
  return result;
}

bool mentions(const index_map& index, int axis) {
  return std::ranges::any_of(index,
                             [&](const affine& expression) { return expression.terms.contains(axis); });
}

interval range(const affine& expression, const extents& loops) {
  interval values{.first = expression.offset, .last = expression.offset};
  for (const auto [position, coefficient] : expression.terms) {
    (coefficient > 0 ? values.last : values.first) += coefficient * (loops.at(position) - 1);
  }
  return values;
}

bool in_range(const affine& expression, const extents& loops, extent size) {
  if (size == batch) return true;
  const interval values = range(expression, loops);
  return values.first >= 0 && values.last < size;
}

bool in_range(const index_map& index, const extents& loops, const extents& shape) {
  for (std::size_t i = 0; i < index.size(); ++i) {
    if (!in_range(index[i], loops, shape[i])) return false;
  }
  return true;
}

std::optional<std::vector<int>> digits(const affine& expression, const extents& loops) {
  std::vector<int> order;
  order.reserve(expression.terms.size());
  for (const auto& term : expression.terms) order.push_back(term.first);
  std::ranges::sort(order, {}, [&](int position) { return expression.coefficient(position); });
  extent place = 1;
  for (const int position : order) {
    if (expression.coefficient(position) != place) return {};
    place *= loops.at(position);
  }
  if (expression.offset != 0) return {};
  std::ranges::reverse(order);
  return order;
}

}  // namespace ingot::ir
