#include "emit/coordinates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ir/print.hpp"

namespace ingot::emit {

using namespace ir;

affine offset_in(const schedule::layout& form, const index_map& index) {
  affine offset;
  for (int i = 0; i < std::ssize(index); ++i) {
    if (form.panel == 0 || i != form.lane_dimension) offset = offset + form.strides[i] * index[i];
  }
  return offset;
}

bool is_linear(const affine& offset, const std::vector<int>& loops, const extents& sizes) {
  for (std::size_t i = 1; i < loops.size(); ++i) {
    if (offset.coefficient(loops[i - 1]) != sizes[loops[i]] * offset.coefficient(loops[i])) return false;
  }
  return true;
}

const flattened_loops* coordinates::group_of(int loop) const {
  const auto found = std::ranges::find_if(
      groups_, [&](const auto& group) { return std::ranges::count(group.loops, loop) > 0; });
  return found == groups_.end() ? nullptr : &*found;
}

std::string coordinates::text(affine expression, bool by_slot) {
  std::set<int> standing_for_group;
  for (const flattened_loops& group : groups_) {
    if (group.loops.empty() || !is_linear(expression, group.loops, loops_)) continue;
    for (std::size_t i = 0; i + 1 < group.loops.size(); ++i) expression.terms.erase(group.loops[i]);
    standing_for_group.insert(group.loops.back());
  }
  return to_string(expression, [&](int loop) -> std::string {
    if (loop == std::ssize(loops_)) return "lane";
    const flattened_loops* group = group_of(loop);
    if (standing_for_group.contains(loop))
      return by_slot && !group->slot.empty() ? group->slot : group->variable;
    if (group != nullptr) used_.insert(loop);
    return loop_name(loop);
  });
}

std::string coordinates::in_panels(const affine& expression, const schedule::layout& form) {
  const std::optional<int> loop = expression.plain_axis();
  if (const flattened_loops* group = loop ? group_of(*loop) : nullptr; group != nullptr && group->by_panels)
    return fmt::format("{} * panel + step", form.panel_stride);
  return fmt::format("in_panels<{}, {}>({})", form.panel, form.panel_stride, text(expression));
}

std::string coordinates::decoded(int loop) const {
  const auto& [variable, loops, run_start, slot, by_panels] = *group_of(loop);
  const auto position = std::ranges::find(loops, loop);
  const std::string digit =
      fmt::format("digit<{}{}>({})", schedule::flattened({position + 1, loops.end()}, loops_),
                  position == loops.begin() ? "" : fmt::format(", {}", loops_[loop]),
                  run_start.empty() ? variable : run_start);
  return run_start.empty() || loop != loops.back()
             ? digit
             : fmt::format("{} + ({} - {})", digit, variable, run_start);
}

std::string coordinates::declarations() {
  std::string code;
  for (const int loop : std::exchange(used_, {}))
    code += fmt::format("const index {} = {};\n", loop_name(loop), decoded(loop));
  return code;
}

}  // namespace ingot::emit
