#include "passes/reshapes.hpp"

#include <algorithm>

#include "ir/patterns.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

/// The extents of the loops that count through exactly a dimension of `size`; just `size` if none do.
extents digit_extents(const affine& expression, const extents& loops, extent size) {
  extents sizes;
  for (const int loop : digits(expression, loops).value_or(std::vector<int>{})) sizes.push_back(loops[loop]);
  return sizes.size() > 1 && volume(sizes) == size ? sizes : extents{size};
}

/// A copy of a whole tensor into the one dimension after the batch, in row-major order.
bool is_flatten(value tensor) {
  if (!is_copy(tensor) || !has_batch(tensor) || tensor->shape.size() != 2) return false;
  const auto& [source, index, fill] = tensor->operands[0];
  return digit_extents(tensor->destination[1], tensor->loops, tensor->shape[1]).size() > 1 &&
         volume(source->shape) == tensor->shape[1] && in_range(index, tensor->loops, source->shape) &&
         loops_at(source, index) == identity(tensor->loops.size());
}

/// `reader` over the loops of the flatten that it reads as operand `position`, if it can be.
std::optional<value> read_through(value reader, std::size_t position) {
  const auto& [flat, index, fill] = reader->operands[position];
  const auto split = index[1].plain_axis();
  if (!split || reader->loops[*split] != flat->shape[1]) return {};
  const auto is_shapeless = [&](const access& other) {
    return other.source == flat || is_generated(other.source) || !mentions(other.index, *split);
  };
  const bool moves_past =
      is_map(reader) && reader->shape == flat->shape && std::ranges::all_of(reader->operands, is_shapeless);
  if (!moves_past && !(is_contraction(reader) && !mentions(reader->destination, *split))) return {};

  computation changed = definition_of(reader);
  index_map flat_loops = {index[0]};
  for (std::size_t loop = 1; loop < flat->loops.size(); ++loop) {
    flat_loops.push_back(axis(static_cast<int>(changed.loops.size())));
    changed.loops.push_back(flat->loops[loop]);
  }
  changed.loops[*split] = 1;
  index_map renamed = identity(reader->loops.size());
  renamed[*split] = compose(flat->destination[1], flat_loops);
  for (access& operand : changed.operands) operand.index = compose(operand.index, renamed);
  const value source = flat->operands[0].source;
  changed.operands[position] = {.source = source, .index = compose(flat->operands[0].index, flat_loops)};
  if (!moves_past) return compute(changed);

  changed.shape = source->shape;
  changed.destination = changed.operands[position].index;
  return with_sources(flat, [&](value) { return compute(changed); });
}

function remove_flattens(const function& results) {
  const auto read_by = readers(results);
  return rewrite(results, [&](value original, value tensor) {
    if (is_flatten(original)) {
      const value source = original->operands[0].source;
      if (source->kind == op::input && read_by.at(source).size() == 1)
        return input(source->name, original->shape);
    }
    for (std::size_t position = 0; tensor->kind == op::compute && position < tensor->operands.size();
         ++position) {
      if (!is_flatten(tensor->operands[position].source)) continue;
      if (const auto changed = read_through(tensor, position)) return *changed;
    }
    return tensor;
  });
}

/// For each parameter, the extents into which all its readers split each of its dimensions.
std::map<value, std::vector<extents>> agreed_splits(const function& results) {
  std::map<value, std::vector<extents>> splits;
  for (const value tensor : topological_order(results)) {
    for (const auto& [source, index, fill] : tensor->operands) {
      if (source->kind != op::parameter) continue;
      std::vector<extents>& agreed = splits[source];
      for (std::size_t i = 0; i < index.size(); ++i) {
        const extent size = source->shape[i];
        const extents own =
            tensor->kind == op::compute ? digit_extents(index[i], tensor->loops, size) : extents{size};
        if (i == agreed.size()) agreed.push_back(own);
        if (agreed[i] != own) agreed[i] = {size};
      }
    }
  }
  return splits;
}

function split_parameters(const function& results) {
  const auto splits = agreed_splits(results);
  return rewrite(results, [&](value, value tensor) {
    if (tensor->kind != op::compute) return tensor;
    computation changed = definition_of(tensor);
    for (access& operand : changed.operands) {
      if (!splits.contains(operand.source)) continue;
      extents shape;
      index_map index;
      for (std::size_t i = 0; i < operand.index.size(); ++i) {
        const extents& sizes = splits.at(operand.source)[i];
        shape.insert(shape.end(), sizes.begin(), sizes.end());
        if (sizes.size() == 1) {
          index.push_back(operand.index[i]);
          continue;
        }
        const auto loops = digits(operand.index[i], changed.loops);
        for (const int loop : *loops) index.push_back(axis(loop));
      }
      operand = {.source = parameter(operand.source->name, shape), .index = index, .fill = operand.fill};
    }
    return compute(changed);
  });
}

}  // namespace

function absorb_reshapes(const function& results) { return split_parameters(remove_flattens(results)); }

}  // namespace ingot::passes
