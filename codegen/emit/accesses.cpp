#include "emit/accesses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "emit/text.hpp"
#include "ir/patterns.hpp"

namespace ingot::emit {
namespace {

using namespace ir;
using namespace schedule;

std::string name_in(std::vector<buffer_handle>& list, const buffer_handle& memory, char prefix) {
  if (std::ranges::count(list, memory) == 0) list.push_back(memory);
  return fmt::format("{}{}", prefix, std::ranges::find(list, memory) - list.begin());
}

std::string pointer(const std::string& base, const std::string& offset) {
  return offset == "0" ? base : fmt::format("&{}[{}]", base, offset);
}

std::string or_else(const std::string& guard, const std::string& then, const std::string& otherwise) {
  return guard.empty() ? then : fmt::format("({} ? {} : {})", guard, then, otherwise);
}

std::string only_if(const std::string& guard, const std::string& statement) {
  return guard.empty() ? statement : fmt::format("if ({}) {}", guard, statement);
}

}  // namespace

accesses::location accesses::locate(const buffer& memory, index_map index, const lane_context& lanes,
                                    bool writes) {
  const extents& loops = step_.work.anchor->loops;
  const extents& shape = memory.tensor->shape;
  const layout& form = memory.form;
  const int along = form.lane_dimension;
  location found{.kind = location::strided};
  if (!mentions(index, lanes.loop)) {
    found.kind = location::broadcast;
  } else if (contiguous_dimension(index, lanes.loop) == along && along != no_dimension &&
             (form.panel == 0 || index[along].plain_axis())) {
    found.kind = location::contiguous;
  }

  std::vector<std::string> guards;
  for (int i = 0; i < std::ssize(index); ++i) {
    const bool inside = in_range(index[i], loops, shape[i]);
    if (found.kind == location::strided)
      index[i] = index[i] + index[i].coefficient(lanes.loop) * where_.lane();
    if (inside) continue;
    if (found.kind == location::contiguous && i == along) {
      found.range = fmt::format("lanes_inside({}, {}, {})", where_.text(index[i]), shape[i], lanes.count);
    } else {
      guards.push_back(fmt::format("inside({}, {})", where_.text(index[i]), shape[i]));
    }
  }
  found.guard = fmt::to_string(fmt::join(guards, " && "));

  if (found.kind == location::contiguous && found.range.empty() && !lanes.full) {
    const bool spills_into_padding = form.padded && lanes.aligned && index[along].plain_axis() &&
                                     loops[lanes.loop] == shape[along] && !(writes && memory.zero_padding);
    if (!spills_into_padding) found.range = fmt::format("first_lanes({})", lanes.count);
  }
  found.offset = where_.text(offset_in(form, index), memory.band_stride != 0);
  if (form.panel != 0) found.offset += " + " + where_.in_panels(index[along], form);
  if (memory.band_stride != 0) found.offset += fmt::format(" - {} * first", memory.band_stride);
  return found;
}

std::string accesses::counting(const affine& expression, int lane_loop, const std::string& start) {
  return fmt::format("counting({}{}, {})", start, where_.text(expression), expression.coefficient(lane_loop));
}

std::string accesses::generate(const access& read, const lane_context& lanes) {
  const auto& [source, index, fill] = read;
  if (source->kind == op::row_count) return "splat(row_count)";
  if (source->kind == op::position) {
    if (!in_range(index, step_.work.anchor->loops, source->shape))
      throw std::logic_error("a position is read out of range");
    return fmt::format("to_float({})", counting(index[0], lanes.loop));
  }
  index_map within_row = index;
  within_row[0] = {};
  return fmt::format("noise(seed, {}, {}, {})", source->stream,
                     counting(index[0], lanes.loop, "first_row + "),
                     counting(offset_in(row_major(source->shape, 1), within_row), lanes.loop));
}

std::string accesses::load(const access& read, const lane_context& lanes) {
  if (is_generated(read.source)) return generate(read, lanes);
  const buffer_handle& memory = step_.reads.at({read.source, contiguous_dimension(read.index, lanes.loop)});
  const std::string base = name_in(inputs_, memory, 'x');
  const auto [kind, offset, guard, range] = locate(*memory, read.index, lanes, false);
  const std::string fill = float_literal(read.fill);
  const std::string element = or_else(guard, fmt::format("{}[{}]", base, offset), fill);
  if (kind == location::broadcast) return fmt::format("splat({})", element);
  if (kind == location::strided) {
    return fmt::format("gather(first_lanes({}), [&](index lane) {{ return {}; }})", lanes.count, element);
  }
  std::string vector = fmt::format("load({}{})", pointer(base, offset), range.empty() ? "" : ", " + range);
  if (!range.empty() && read.fill != number(0)) vector = fmt::format("keep({}, {}, {})", vector, range, fill);
  return or_else(guard, vector, fmt::format("splat({})", fill));
}

std::string accesses::address(const access& read, const lane_context& lanes) {
  const buffer_handle& memory = step_.reads.at({read.source, contiguous_dimension(read.index, lanes.loop)});
  return pointer(name_in(inputs_, memory, 'x'), locate(*memory, read.index, lanes, false).offset);
}

std::string accesses::store(value tensor, const std::string& vector, bool adds, const lane_context& lanes) {
  const buffer_handle& memory = step_.writes.at(tensor);
  const std::string base = name_in(outputs_, memory, 'y');
  const auto [kind, offset, guard, range] = locate(*memory, step_.work.anchor->destination, lanes, true);
  const std::string assignment = fmt::format("{}[{}] {}", base, offset, adds ? "+=" : "=");
  if (kind == location::broadcast)
    return only_if(guard, fmt::format("{} ({}).first();\n", assignment, vector));
  if (kind == location::strided) {
    return fmt::format("scatter({}, first_lanes({}), [&](index lane, float x) {{ {} }});\n", vector,
                       lanes.count, only_if(guard, assignment + " x;"));
  }
  return only_if(guard, fmt::format("{}({}, {}{});\n", adds ? "add_to" : "store", pointer(base, offset),
                                    vector, range.empty() ? "" : ", " + range));
}

}  // namespace ingot::emit
