#include "schedule/program.hpp"

#include <fmt/format.h>

#include <array>

#include "ir/print.hpp"

namespace ingot::schedule {
namespace {

std::string letters(const std::vector<int>& loops) {
  std::string text;
  for (const int loop : loops) text += loop == no_loop ? "" : ir::loop_name(loop);
  return text.empty() ? "-" : text;
}

std::string describe(const buffer& memory) {
  static constexpr std::array regions = {"", "constant", "prepared", "shared", "scratch", "kept"};
  return fmt::format("{}{}+{} strides {}", memory.member, regions.at(static_cast<std::size_t>(memory.place)),
                     memory.offset, ir::to_string(memory.form.strides));
}

std::string describe(const group& steps, ir::printer& names) {
  std::string text;
  if (steps.band != 0) text += fmt::format("  the next {} in bands of {}:\n", steps.steps.size(), steps.band);
  for (const auto& [work, tiles, reads, writes] : steps.steps) {
    text += fmt::format("  {}\n", names.definition(work.anchor));
    if (work.winner) text += fmt::format("    with {}, its winner\n", names.name(work.winner));
    for (const ir::value map : work.epilogue) text += fmt::format("    then {}\n", names.definition(map));
    text += fmt::format("    {} {}x{}: outer {}, rows {}, columns {}{}, lanes {}; {:.1f} cycles a row\n",
                        tiles.transposes ? "transpose"
                        : tiles.sparse   ? "sparse tile"
                                         : "tile",
                        tiles.height, tiles.width, letters(tiles.outer), letters(tiles.rows),
                        letters({tiles.column}), tiles.columns_outermost ? " outermost" : "",
                        letters({tiles.lane}), tiles.cycles);
    for (const auto& [tensor, memory] : writes)
      text += fmt::format("    {} in {}\n", names.name(tensor), describe(*memory));
  }
  return text;
}

}  // namespace

std::vector<int> cut_loops(const tiling& tiles, cut_along cut) {
  if (cut == cut_along::outer) return tiles.outer;
  if (cut == cut_along::rows) return tiles.rows;
  return cut == cut_along::columns && tiles.column != no_loop ? std::vector{tiles.column}
                                                              : std::vector<int>{};
}

extent cut_unit(const tiling& tiles, cut_along cut, const ir::target& machine) {
  if (cut == cut_along::columns) return tiles.width * (tiles.lanes_on_reduction() ? 1 : machine.lanes);
  return cut == cut_along::rows ? tiles.height : 1;
}

std::string to_string(const program& scheduled) {
  ir::printer names;
  std::string text = fmt::format(
      "tiles of {} rows, {:.0f} cycles a row; floats: {} shared, {} scratch, {} kept\n", scheduled.tile_rows,
      scheduled.cycles_per_row, scheduled.shared, scheduled.scratch, scheduled.kept);
  for (const stage& current : scheduled.stages) {
    if (!current.before.empty()) text += "once:\n";
    for (const group& steps : current.before) text += describe(steps, names);
    if (!current.per_tile.empty()) text += "for each tile:\n";
    for (const group& steps : current.per_tile) text += describe(steps, names);
  }
  return text;
}

}  // namespace ingot::schedule
