// The one list of passes.
#include "passes/pipeline.hpp"

#include <algorithm>

#include "passes/gather.hpp"
#include "passes/pad.hpp"
#include "passes/pool_first.hpp"
#include "passes/reshapes.hpp"
#include "passes/simplify.hpp"
#include "passes/winograd.hpp"
#include "schedule/bind.hpp"
#include "schedule/caches.hpp"
#include "schedule/changes.hpp"
#include "schedule/memory.hpp"
#include "schedule/pieces.hpp"
#include "schedule/tile_rows.hpp"

namespace ingot::passes {
namespace {

using namespace ir;
using namespace schedule;

/// An entry's graph, ready to be scheduled for tiles of some size.
struct lowered {
  function results;
  std::vector<nest> nests;
  extent tile_rows;
};

extent tile_rows_for(const entry& source, const target& machine) {
  const bool with_backward = source.gradient != gradient_of::nothing && source.gradient != gradient_of::maps;
  const extent rows = choose_tile_rows(source.forward, with_backward, machine);
  // A Jacobian has a row for each output.
  return source.gradient == gradient_of::one_input ? std::min(rows, volume(source.forward[0].tensor->shape))
                                                   : rows;
}

lowered lower(const entry& source, extent tile_rows, const model& model, const options& settings) {
  function results = source.forward;
  const auto pass = [&](const char* name, const function& next) {
    results = next;
    if (settings.after_pass)
      settings.after_pass(source.name + (tile_rows == 1 ? " (one row): " : ": ") + name, results);
  };
  const winograd_setting winograd{settings.machine, tile_rows, source.gradient == gradient_of::parameters};

  pass("forward", results);
  if (source.gradient != gradient_of::deeplift) pass("pool first", pool_first(results));
  // In training, both gradients share the forward pass's transforms. An input gradient alone is better off as
  // a convolution in its own right.
  if (winograd.trains) pass("winograd", use_winograd(results, winograd));
  pass("differentiate", with_gradients(results, source.gradient, model));
  pass("gather", gather_scatters(results));
  pass("simplify", simplify(results));
  if (!winograd.trains) pass("winograd", use_winograd(results, winograd));
  pass("pad", pad_contractions(results));
  return {.results = results, .nests = fuse(results, tile_rows), .tile_rows = tile_rows};
}

program finish(program scheduled, const target& machine) {
  form_bands(scheduled, machine);
  fit_caches(scheduled, machine);
  share_work(scheduled, machine);
  if (scheduled.revised_axes != 0) follow_changes(scheduled);
  plan_memory(scheduled);
  return scheduled;
}

/// Runs `absorb_reshapes` on all the entries as one function. Returns the parameters as they are then read.
std::map<std::string, value> absorb_all_reshapes(std::vector<entry>& entries) {
  function all;
  for (const entry& e : entries) all.insert(all.end(), e.forward.begin(), e.forward.end());
  all = absorb_reshapes(all);
  auto next = all.begin();
  for (entry& e : entries) std::ranges::generate(e.forward, [&] { return *next++; });
  std::map<std::string, value> leaves;
  for (const value tensor : topological_order(all)) {
    if (tensor->kind == op::parameter) leaves[tensor->name] = tensor;
  }
  return leaves;
}

class compiler {
 public:
  compiler(const model& model, const options& settings) : settings_(settings), result_{.source = model} {}

  compiled_model run() {
    std::vector<entry> entries = entries_of(result_.source, settings_.groups);
    const auto leaves = absorb_all_reshapes(entries);
    for (auto next = entries.begin(); next != entries.end(); ++next) {
      const auto twin =
          std::find_if(entries.begin(), next, [&](const entry& other) { return same_kernel(other, *next); });
      if (twin != next) {
        result_.kernels[next->name] = result_.kernels.at(twin->name);
        continue;
      }
      const extent tile_rows = tile_rows_for(*next, settings_.machine);
      const lowered batch = lower(*next, tile_rows, result_.source, settings_);
      if (next == entries.begin()) lay_out(leaves, choose_lanes(problem(*next, batch)).parameter_lanes);
      result_.kernels[next->name] = std::make_shared<kernel>(make_kernel(*next, batch));
    }
    if (entries.empty()) lay_out(leaves, {});
    for (auto& [group, ahead] : ahead_) {
      if (group == kernel_group::train) continue;
      program prepare{.stages = {{.before = std::move(ahead.steps)}}};
      result_.preparations[group] = {finish(std::move(prepare), settings_.machine), ahead.size};
    }
    return std::move(result_);
  }

 private:
  static bool same_kernel(const entry& a, const entry& b) {
    return std::tie(a.group, a.forward, a.gradient, a.revises) ==
           std::tie(b.group, b.forward, b.gradient, b.revises);
  }

  void lay_out(const std::map<std::string, value>& leaves, const std::map<std::string, int>& lanes) {
    result_.parameters = lay_out_parameters(result_.source, leaves, lanes, settings_.machine);
    for (const auto& [key, memory] : result_.parameters.tensors)
      parameter_lanes_[key] = memory->form.lane_dimension;
  }

  [[nodiscard]] lane_problem problem(const entry& source, const lowered& graph) const {
    const bool parameters_change = source.group == kernel_group::train;
    return {.results = graph.results,
            .nests = graph.nests,
            .setting = {settings_.machine, graph.tile_rows,
                        source.revises || source.gradient == gradient_of::one_input},
            .parameter_lanes = parameter_lanes_,
            .prepared = parameters_change ? std::set<value>{} : parameter_only(graph.results)};
  }

  program make_program(const entry& source, const lowered& graph) {
    const lane_problem choices = problem(source, graph);
    program bound =
        bind_buffers(choices, choose_lanes(choices).tilings, result_.parameters, ahead_[source.group]);
    if (source.revises) bound.revised_axes = static_cast<int>(result_.source.input->shape.size()) - 2;
    return finish(std::move(bound), settings_.machine);
  }

  kernel make_kernel(const entry& source, const lowered& batch) {
    kernel made{.any_rows = make_program(source, batch)};
    if (source.for_one_row) {
      made.one_row = make_program(source, lower(source, 1, result_.source, settings_));
      // A short tile costs about as much as half a vector of rows.
      const double waste = static_cast<double>(made.any_rows.row_unit) / 2 * made.any_rows.cycles_per_row;
      const extent most = weights_stay(*made.one_row, settings_.machine) ? 4 : 1;
      made.few_rows = std::clamp<extent>(static_cast<extent>(waste / made.one_row->cycles_per_row), 1, most);
    }
    return made;
  }

  const options& settings_;
  compiled_model result_;
  std::map<std::string, int> parameter_lanes_;
  std::map<kernel_group, preparation> ahead_;
};

}  // namespace

compiled_model compile(const model& model, const options& settings) {
  return compiler(model, settings).run();
}

}  // namespace ingot::passes
