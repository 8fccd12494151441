#include "emit/kernel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/changes.hpp"
#include "ir/patterns.hpp"

namespace ingot::emit {
namespace {

using namespace ir;
using namespace schedule;

struct emitted_program {
  std::string function, plan;
};

class program_writer {
 public:
  program_writer(const program& scheduled, std::string prepared, source_file& file)
      : program_(scheduled), prepared_(std::move(prepared)), file_(file), changes_(scheduled) {}

  emitted_program write() {
    const std::string plan = file_.defined.add(
        "plan",
        fmt::format("constexpr plan @{{.tile_rows = {}, .row_unit = {}, .rows_to_spread = {}, .shared = {}, "
                    ".scratch = {}, .partial = {}, .kept = {}}};\n",
                    program_.tile_rows, program_.row_unit, program_.rows_to_spread, program_.shared,
                    program_.scratch, program_.partial, program_.kept));
    std::string body = fmt::format("const execution<{}> run(call);\n", plan);
    if (program_.revised_axes != 0) body += changes_.start();
    for (const stage& current : program_.stages) body += stage_text(current);
    return {file_.defined.add("stages", fmt::format("void @(const ingot_call& call) {{\n{}}}\n", body)),
            plan};
  }

 private:
  std::string constant_name(value tensor) {
    std::vector<std::string> elements;
    elements.reserve(tensor->elements.size());
    for (const double element : tensor->elements) elements.push_back(float_literal(element));
    return file_.defined.add("constant",
                             fmt::format("constexpr float @[] = {{{}}};\n", fmt::join(elements, ", ")));
  }

  std::string address(const buffer& memory) {
    std::string base;
    switch (memory.place) {
      case region::argument: base = "call." + memory.member; break;
      case region::constant: base = constant_name(memory.tensor); break;
      case region::prepared: base = prepared_; break;
      case region::shared: base = "run.shared()"; break;
      case region::scratch: base = memory.band_stride != 0 ? "own_scratch" : "tile.scratch"; break;
      case region::kept: base = "tile.kept"; break;
    }
    if (memory.place == region::argument && has_batch(memory.tensor)) {
      return fmt::format("{} + {} * tile.first_row", base, memory.form.strides[0]);
    }
    return memory.offset == 0 ? base : fmt::format("{} + {}", base, memory.offset);
  }

  /// Zeroes a buffer that is about to be added to.
  std::string clearing(const buffer& memory) {
    const bool by_rows = has_batch(memory.tensor) && (memory.form.lane_dimension != 0 || !memory.form.padded);
    return fmt::format(
        "clear({}, {});\n", address(memory),
        by_rows ? fmt::format("{} * tile.rows", memory.form.strides[0]) : std::to_string(memory.form.size));
  }

  std::string call_text(const step& current, const group& whole) {
    static const std::map<std::string, std::string> scalars = {
        {"rows", "tile.rows"},
        {"first", "first"},
        {"last", "last"},
        {"positions", "positions"},
        {"first_row", "run.row_offset() + tile.first_row"},
        {"is_first_tile", "tile.first_row == 0"},
        {"row_count", "run.row_count()"},
        {"seed", "call.seed"}};
    const nest_function callee = emit_nest(current, whole, program_.tile_rows, names_, file_);
    std::vector<std::string> arguments;
    arguments.reserve(callee.scalars.size() + callee.buffers.size());
    for (const std::string& scalar : callee.scalars) arguments.push_back(scalars.at(scalar));
    for (const buffer_handle& memory : callee.buffers) arguments.push_back(address(*memory));
    if (sums_rows(current.work.anchor)) {
      arguments.back() =
          fmt::format("tile.part_of({}, {})", arguments.back(), callee.buffers.back()->partial_offset);
    }
    return fmt::format("{}({});\n", callee.name, fmt::join(arguments, ", "));
  }

  std::string group_text(const group& steps) {
    std::string code = steps.changes ? changes_.follow(steps) : "";
    std::string calls;
    for (const step& current : steps.steps) {
      const value anchor = current.work.anchor;
      if (!sums_rows(anchor) && !is_assigned(anchor)) code += clearing(*current.writes.at(anchor));
      calls += call_text(current, steps);
    }
    if (steps.cut == cut_along::nothing) return code + calls;
    const step& leader = steps.steps.front();
    const std::string count = steps.is_listed()
                                  ? changes_.listing(*steps.changes)
                                  : extent_text(cut_loops(leader.tiles, steps.cut), leader.work.anchor->loops,
                                                program_.tile_rows, "tile.rows");
    return code + fmt::format("tile{}.share({}, {}, {}, [&](index first, index last, float*{}) {{\n{}}});\n",
                              steps.parallel ? "" : ".alone()", count, steps.unit,
                              steps.band == 0 ? "unlimited" : std::to_string(steps.band),
                              steps.band == 0 ? "" : " own_scratch", calls);
  }

  std::string groups_text(const std::vector<group>& groups) {
    std::string code;
    for (const group& steps : groups) code += group_text(steps);
    return code;
  }

  std::string stage_text(const stage& current) {
    std::string code;
    if (!current.before.empty())
      code += fmt::format("run.once([&](const frame& tile) {{\n{}}});\n", groups_text(current.before));
    for (const buffer_handle& sum : current.sums)
      code += (sum->started_by_tile ? "if (call.rows == 0) " : "") + clearing(*sum);
    if (!current.per_tile.empty()) {
      code += fmt::format("run.stage({}, [&](const frame& tile) {{\n{}}});\n", current.partial,
                          groups_text(current.per_tile));
    }
    for (const buffer_handle& sum : current.sums) {
      code += fmt::format("run.total({}, {}, {});\n", address(*sum), sum->partial_offset, sum->form.size);
    }
    return code;
  }

  const program& program_;
  std::string prepared_;
  source_file& file_;
  change_tracker changes_;
  printer names_;
};

std::string entry_point(const std::string& statement, const std::string& plans, double cycles,
                        source_file& file) {
  const std::string name = file.defined.add(
      "kernel",
      fmt::format("void @(const ingot_call* call) {{\nconst flush_denormals mode;\n{}}}\n", statement));
  return fmt::format("{{{}, workspace_size<{}>, {:.0f}}}", name, plans, cycles);
}

}  // namespace

std::string emit_kernel(const passes::kernel& scheduled, source_file& file) {
  const auto [function, plan] = program_writer(scheduled.any_rows, "call.prepared", file).write();
  const double cycles = scheduled.any_rows.cycles_per_row;
  if (!scheduled.one_row) return entry_point(function + "(*call);\n", plan, cycles, file);
  const auto [row_function, row_plan] = program_writer(*scheduled.one_row, "call.prepared", file).write();
  return entry_point(
      fmt::format("call->rows <= {} ? {}(*call) : {}(*call);\n", scheduled.few_rows, row_function, function),
      fmt::format("{}, {}, {}", row_plan, scheduled.few_rows, plan), cycles, file);
}

std::string emit_prepare(const program& scheduled, source_file& file) {
  const auto [function, plan] = program_writer(scheduled, "call.output", file).write();
  return entry_point(function + "(*call);\n", plan, scheduled.cycles_per_row, file);
}

}  // namespace ingot::emit
