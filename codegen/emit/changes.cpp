#include "emit/changes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ingot::emit {

using namespace schedule;

std::string change_tracker::start() const {
  return fmt::format(
      "const changes<{}> changed_0(call.changed, {});\n"
      "auto* const positions = reinterpret_cast<index*>(run.shared() + {});\n",
      program_.tile_rows, program_.revised_axes, program_.positions_offset);
}

std::string change_tracker::follow(const group& steps) {
  const auto text = [](const window& w) { return fmt::format("{{{}, {}, {}}}", w.stride, w.first, w.last); };
  std::vector<std::string> parts;
  for (const auto& [memory, windows] : steps.changes->sources) {
    parts.push_back(fmt::format("changed_{}.through({}, {})",
                                memory->place == region::argument ? 0 : numbers_.at(memory), text(windows[0]),
                                text(windows[1])));
  }
  ++count_;
  for (const auto& write : steps.steps.back().writes) numbers_[write.second] = count_;
  return fmt::format("const auto changed_{} = {};\n", count_, fmt::join(parts, " | "));
}

std::string change_tracker::listing(const reach& last) const {
  return fmt::format("changed_{}.list({{{}, {}}}, {{{}, {}}}, positions)", count_, last.block[0],
                     last.blocks[0], last.block[1], last.blocks[1]);
}

}  // namespace ingot::emit
