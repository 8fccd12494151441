#include "schedule/bind.hpp"

#include <algorithm>

#include "ir/patterns.hpp"

namespace ingot::schedule {
namespace {

using namespace ir;

class binder {
 public:
  binder(const lane_problem& problem, const flat_vector& parameters, preparation& ahead)
      : problem_(problem), parameters_(parameters), ahead_(ahead) {
    program_.tile_rows = problem.setting.tile_rows;
    for (const auto& [name, tensor] : problem.results)
      undelivered_.emplace(tensor, destination(name, tensor));
  }

  void add(const nest& work, const tiling& tiles) {
    step next{.work = work, .tiles = tiles};
    const int dimension = stored_dimension(work, tiles);
    const bool prepared = problem_.prepared.contains(work.anchor);
    for (const value tensor : work.stored) {
      const bool exists = prepared && ahead_.buffers.contains({tensor, dimension});
      buffer_handle memory = prepared ? nullptr : claim_destination(tensor, dimension);
      if (!memory) memory = exists ? ahead_.buffers.at({tensor, dimension}) : allocate(tensor, dimension);
      if (!exists) next.writes[tensor] = memory;
      copies_[tensor].push_back(memory);
    }
    if (!next.writes.empty()) {
      for (const demand& need : demands(work, tiles))
        next.reads[need] = fetch(need, work.stage, sums_rows(work.anchor) && is_contraction(work.anchor));
      append(std::move(next), prepared);
    }
    for (const value tensor : work.stored) deliver(tensor, work.stage + (sums_rows(tensor) ? 1 : 0));
  }

  program finish() {
    while (!undelivered_.empty()) deliver(undelivered_.begin()->first, 0);  // leaves
    return std::move(program_);
  }

 private:
  buffer_handle destination(const std::string& name, value tensor) {
    const std::string key = key_of(name);
    if (key.empty()) {
      return std::make_shared<buffer>(
          buffer{tensor, row_major(tensor->shape, program_.tile_rows), region::argument, name});
    }
    buffer part = *parameters_.tensors.at(key);
    part.tensor = tensor;
    part.member = name.substr(0, name.find('/'));
    if (part.member == "statistics") part.offset -= parameters_.trained_size;
    return std::make_shared<buffer>(part);
  }

  /// The caller's memory for `tensor`, if it can be computed straight into that.
  buffer_handle claim_destination(value tensor, int dimension) {
    const auto found = undelivered_.find(tensor);
    if (found == undelivered_.end() || found->second->form.lane_dimension != dimension) return nullptr;
    return undelivered_.extract(found).mapped();
  }

  void deliver(value tensor, int stage) {
    while (undelivered_.contains(tensor)) copy(tensor, undelivered_.extract(tensor).mapped(), stage);
  }

  buffer_handle allocate(value tensor, int dimension) {
    auto memory =
        std::make_shared<buffer>(buffer{tensor, internal_layout(tensor->shape, dimension, problem_.setting)});
    if (problem_.prepared.contains(tensor)) {
      memory->place = region::prepared;
      memory->offset = std::exchange(ahead_.size, ahead_.size + round_up(memory->form.size, line));
      ahead_.buffers[{tensor, dimension}] = memory;
    }
    return memory;
  }

  /// The buffers that hold `tensor`, the original first.
  std::vector<buffer_handle>& copies_of(value tensor) {
    std::vector<buffer_handle>& list = copies_[tensor];
    if (list.empty() && tensor->kind == op::parameter) list.push_back(parameters_.tensors.at(tensor->name));
    if (list.empty()) {
      const region place = tensor->kind == op::constant ? region::constant : region::argument;
      list.push_back(std::make_shared<buffer>(
          buffer{tensor, row_major(tensor->shape, program_.tile_rows), place, tensor->name}));
    }
    return list;
  }

  /// Users' rows that lie a large power of two apart share a few cache sets, and are worth a copy.
  [[nodiscard]] bool crowds_cache(const buffer& memory) const {
    return memory.place == region::argument && has_batch(memory.tensor) && memory.tensor->shape.size() == 2 &&
           program_.tile_rows > 8 && memory.form.strides[0] % (16 * line) == 0;
  }

  buffer_handle fetch(const demand& need, int stage, bool is_reread) {
    auto [tensor, dimension] = need;
    for (const buffer_handle& memory : copies_of(tensor)) {
      const bool suits = dimension == no_dimension || memory->form.lane_dimension == dimension;
      if (suits && !(is_reread && crowds_cache(*memory))) return memory;
    }
    if (dimension == no_dimension) dimension = last_dimension(tensor->shape);
    if (problem_.prepared.contains(tensor) && ahead_.buffers.contains(need)) return ahead_.buffers.at(need);
    buffer_handle memory = allocate(tensor, dimension);
    copy(tensor, memory, stage);
    copies_of(tensor).push_back(memory);
    return memory;
  }

  void copy(value tensor, const buffer_handle& to, int stage) {
    step next{.work = copy_of(tensor), .tiles = {}};
    next.work.stage = stage;
    const buffer_handle from = is_generated(tensor) ? to : copies_of(tensor).front();
    next.tiles = copy_tiling(next.work, from->form.lane_dimension, to->form.lane_dimension, problem_.setting);
    for (const demand& need : demands(next.work, next.tiles)) next.reads[need] = from;
    next.writes[next.work.anchor] = to;
    append(std::move(next), to->place == region::prepared);
  }

  void append(step next, bool prepared) {
    if (prepared) {
      next.tiles.cycles *= static_cast<double>(program_.tile_rows);  // `prepare` counts as one row
      ahead_.steps.push_back({.steps = {std::move(next)}});
      return;
    }
    program_.stages.resize(std::max<std::size_t>(program_.stages.size(), next.work.stage + 1));
    stage& current = program_.stages[next.work.stage];
    if (const value anchor = next.work.anchor; sums_rows(anchor)) {
      current.sums.push_back(next.writes.begin()->second);
      current.sums.back()->started_by_tile =
          is_assigned(anchor) && outgrows_first_cache(anchor->shape, problem_.setting.machine);
    }
    std::vector<group>& list = next.work.has_rows() ? current.per_tile : current.before;
    list.push_back({.steps = {std::move(next)}});
  }

  const lane_problem& problem_;
  const flat_vector& parameters_;
  preparation& ahead_;
  program program_;
  std::map<value, std::vector<buffer_handle>> copies_;
  std::multimap<value, buffer_handle> undelivered_;
};

}  // namespace

std::set<value> parameter_only(const function& results) {
  const std::vector<value> order = topological_order(results);
  const std::set<value> varying = dependents(order, [](value tensor) {
    return tensor->kind == op::input || has_batch(tensor) || batch_loop(tensor) ||
           tensor->kind == op::row_count;
  });
  std::set<value> fixed(order.begin(), order.end());
  std::erase_if(fixed, [&](value tensor) { return varying.contains(tensor); });
  return fixed;
}

program bind_buffers(const lane_problem& problem, const std::vector<tiling>& tilings,
                     const flat_vector& parameters, preparation& ahead) {
  binder steps(problem, parameters, ahead);
  for (std::size_t i = 0; i < tilings.size(); ++i) steps.add(problem.nests[i], tilings[i]);
  return steps.finish();
}

}  // namespace ingot::schedule
