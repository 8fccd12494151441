#include "schedule/nest.hpp"

#include <algorithm>

#include "ir/patterns.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

/// The epilogue of a reduction is unrolled over its tile. Dearer maps get a rolled loop of their own over
/// the cached result, which costs them little and keeps the code small.
constexpr double dearest_unrolled_epilogue = 12;
constexpr extent most_unrolled_elements = 64;  ///< no more than these are better left in registers
constexpr double noise_cost = 20;

double map_cost(value map) {
  const auto is_noise = [](const access& operand) { return operand.source->kind == op::noise; };
  return cost(map->body) + noise_cost * static_cast<double>(std::ranges::count_if(map->operands, is_noise));
}

bool reads(value reader, value source) {
  return std::ranges::count(reader->operands, source, &access::source) > 0;
}

bool can_join(const nest& host, value map, extent tile_rows) {
  const value anchor = host.anchor;
  if (anchor->shape != map->shape || sums_rows(anchor) || !is_assigned(anchor)) return false;
  const bool is_small = volume(map->shape, tile_rows) <= most_unrolled_elements;
  if (!is_map(anchor) && !is_small && host.epilogue_cost() + map_cost(map) > dearest_unrolled_epilogue)
    return false;
  bool related = false;
  for (const access& operand : map->operands) {
    if (host.computes(operand.source)) {
      if (operand.index != map->destination) return false;
      related = true;
    }
    // Maps of one tensor tend to share subexpressions: a loss and its derivative, say.
    related |= is_map(anchor) && operand.source->shape == map->shape && reads(anchor, operand.source);
  }
  return related;
}

/// The last nest that computes one of the operands of `tensor`; the first if none does.
auto last_producer(std::vector<nest>& nests, value tensor) {
  auto found = nests.end();
  while (found != nests.begin()) {
    --found;
    if (std::ranges::any_of(tensor->operands,
                            [&](const access& operand) { return found->computes(operand.source); }))
      break;
  }
  return found;
}

/// A nest for `tensor`. One nest finds both a maximum and its winner, if both are `wanted`.
nest nest_for(value tensor, const std::vector<value>& wanted) {
  if (tensor->combine == combiner::sum) return {.anchor = tensor};
  auto joined_by = [definition = definition_of(tensor)](combiner combine) mutable {
    definition.combine = combine;
    return compute(definition);
  };
  const nest both{.anchor = joined_by(combiner::max), .winner = joined_by(combiner::argmax)};
  const auto is_found = [&](value other) { return both.computes(other); };
  return std::ranges::count_if(wanted, is_found) == 2 ? both : nest{.anchor = tensor};
}

std::map<value, int> stages(const std::vector<value>& order) {
  std::map<value, int> stage;
  for (const value tensor : order) {
    int& own = stage[tensor];
    for (const access& operand : tensor->operands) {
      own = std::max(own, stage.at(operand.source) + (sums_rows(operand.source) ? 1 : 0));
    }
  }
  return stage;
}

}  // namespace

bool nest::computes(value tensor) const {
  return tensor == anchor || tensor == winner || std::ranges::count(epilogue, tensor) > 0;
}

bool nest::has_rows() const { return batch_loop(anchor).has_value(); }

access nest::in_anchor_loops(value map, access operand) const {
  operand.index = compose(operand.index, loops_at(map, anchor->destination));
  return operand;
}

std::vector<access> nest::epilogue_reads() const {
  std::vector<access> found;
  for (const value map : epilogue) {
    for (const access& operand : map->operands) {
      const access read = in_anchor_loops(map, operand);
      if (!computes(read.source) && std::ranges::count(found, read) == 0) found.push_back(read);
    }
  }
  return found;
}

double nest::epilogue_cost() const {
  double total = 0;
  for (const value map : epilogue) total += map_cost(map);
  return total;
}

std::vector<nest> fuse(const function& results, extent tile_rows) {
  std::vector<value> order = topological_order(results);
  const std::map<value, int> stage = stages(order);
  std::erase_if(order, [](value tensor) { return tensor->kind != op::compute; });
  const auto phase = [&](value tensor) {
    return std::pair(stage.at(tensor), batch_loop(tensor).has_value());
  };
  std::ranges::stable_sort(order, {},
                           [&](value tensor) { return std::pair(phase(tensor), sums_rows(tensor)); });

  std::vector<nest> nests;
  for (const value tensor : order) {
    if (std::ranges::any_of(nests, [&](const nest& other) { return other.computes(tensor); })) continue;
    const auto in_phase = [&](const nest& other) { return phase(other.anchor) == phase(tensor); };
    auto place = std::find_if(last_producer(nests, tensor), nests.end(), in_phase);
    if (is_map(tensor)) {
      const auto host = std::find_if(place, nests.end(),
                                     [&](const nest& other) { return can_join(other, tensor, tile_rows); });
      if (host != nests.end()) {
        host->epilogue.push_back(tensor);
        continue;
      }
    }
    place = sums_rows(tensor) && place != nests.end() ? place + 1 : nests.end();
    nests.insert(place, nest_for(tensor, order))->stage = stage.at(tensor);
  }

  const auto read_by = readers(results);
  for (nest& fused : nests) {
    fused.stored = fused.epilogue;
    fused.stored.insert(fused.stored.begin(), fused.anchor);
    if (fused.winner) fused.stored.push_back(fused.winner);
    std::erase_if(fused.stored, [&](value tensor) {
      return !returns(results, tensor) &&
             std::ranges::all_of(read_by.at(tensor), [&](value reader) { return fused.computes(reader); });
    });
  }
  return nests;
}

nest copy_of(value source) {
  // `compute` would fold a plain copy away, so take the loops of a negation.
  node copy = *map(source->shape, {whole(source)}, -argument(0));
  if (!copy.operands.empty())
    copy.body = argument(0);
  else
    copy.body = -copy.body;
  const value anchor(copy);
  return {.anchor = anchor, .stored = {anchor}};
}

}  // namespace ingot::schedule
