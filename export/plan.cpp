#include "export/plan.hpp"

#include <algorithm>

#include "data/messages.hpp"
#include "export/constants.hpp"
#include "network/roles.hpp"
#include "passes/class_map.hpp"

namespace ingot::exporter {
namespace {

using passes::kernel_group;

exported::description describe(const options& asked, const any_network& network) {
  const ingot_table& table = network.table();
  exported::description described{.input_size = table.input.size,
                                  .output_size = table.output.size,
                                  .black_box_size = table.black_box_size,
                                  .head = internal::head_of(table),
                                  .scaling = network.scaling(),
                                  .calibration = network.metadata().calibration.view()};
  if (!asked.intervals) {
    described.calibration.score_count = 0;
    described.calibration.noise = nullptr;
    return described;
  }
  if (internal::predicted_classes(table) != 0)
    io::refuse("{} predicts classes, so it has no INTERVALS; its probabilities are calibrated", table.name);
  if (described.calibration.score_count == 0)
    io::refuse("INTERVALS need calibrated weights: calibrate those of {} on rows that training did not see",
               table.name);
  described.ranges = network.metadata().ranges.view();
  return described;
}

std::vector<const schedule::program*> programs_of(const passes::kernel& kernel) {
  if (!kernel.one_row) return {&kernel.any_rows};
  return {&*kernel.one_row, &kernel.any_rows};
}

target_plan plan_target(const ir::model& model, bool with_jacobian, const ir::target& machine,
                        const ir::bindings& bound) {
  // A convolutional network has no `jacobian`, but for one row `input_gradient` is the same.
  const bool shares_input = !passes::feature_maps(model);
  passes::options settings{.machine = machine, .groups = {kernel_group::predict}};
  if (with_jacobian) settings.groups.insert(shares_input ? kernel_group::explain : kernel_group::gradient);
  const passes::compiled_model compiled = passes::compile(model, settings);

  target_plan planned{.machine = &machine, .predict = compiled.kernels.at("predict")};
  std::vector<const schedule::program*> programs = programs_of(*planned.predict);
  if (with_jacobian) {
    planned.jacobian = compiled.kernels.at(shares_input ? "jacobian" : "input_gradient");
    std::ranges::copy(programs_of(*planned.jacobian), std::back_inserter(programs));
  }
  planned.constants = gather_constants(programs, bound);
  return planned;
}

/// For one worker. The emitted code checks this against the kernel's own `workspace_size`.
std::size_t workspace_bytes(const passes::kernel& kernel, std::size_t rows) {
  ir::extent most = 0;
  for (const schedule::program* scheduled : programs_of(kernel)) {
    const ir::extent limit = scheduled == &kernel.any_rows ? static_cast<ir::extent>(rows) : kernel.few_rows;
    most = std::max(most, scheduled->shared + scheduled->scratch +
                              ir::divide_up(limit, scheduled->tile_rows) * scheduled->kept);
  }
  return most * sizeof(float);
}

}  // namespace

plan make_plan(const options& asked, const ir::model& model, const trained_model& trained,
               std::span<const ir::target* const> machines) {
  plan made{asked, model, trained.network().metadata(), describe(asked, trained.network())};
  exported::description& described = made.description;

  ir::model computed = model;
  if (described.calibration.changes_probabilities()) computed.output = model.tap("logits");
  computed.taps = {{"logits", computed.output}};
  const ir::bindings bound{.parameters = trained.parameters()};
  for (const ir::target* machine : machines)
    made.targets.push_back(plan_target(computed, asked.jacobian, *machine, bound));

  const target_plan& best = made.targets.front();
  described.rows = best.predict->any_rows.tile_rows;
  if (asked.jacobian)
    described.jacobian_rows = passes::feature_maps(computed) ? 1 : best.jacobian->any_rows.tile_rows;
  for (const target_plan& target : made.targets) {
    described.kernel_bytes =
        std::max({described.kernel_bytes, workspace_bytes(*target.predict, described.rows),
                  asked.jacobian ? workspace_bytes(*target.jacobian, described.jacobian_rows) : 0});
  }
  return made;
}

}  // namespace ingot::exporter
