#include "export/constants.hpp"

#include <algorithm>

#include "network/layout.hpp"

namespace ingot::exporter {
namespace {

using namespace schedule;

bool is_constant(const buffer& memory) {
  return memory.place == region::prepared ||
         (memory.place == region::argument && memory.member == "parameters");
}

/// In the order of their first use.
void find_constants(const std::vector<group>& groups, std::vector<buffer*>& found) {
  for (const group& steps : groups)
    for (const step& current : steps.steps)
      for (const auto& [need, memory] : current.reads)
        if (is_constant(*memory) && std::ranges::count(found, memory.get()) == 0)
          found.push_back(memory.get());
}

bool hold_the_same(const buffer& a, const buffer& b) { return a.tensor == b.tensor && a.form == b.form; }

void lay_out(const std::vector<double>& values, const buffer& memory, float* constants) {
  const std::vector<float> rounded(values.begin(), values.end());
  const std::vector<ingot_axis> axes = axes_of(memory.tensor->shape, memory.form);
  ingot_tensor tensor{};
  tensor.axis_count = axes.size();
  tensor.axes = axes.data();
  internal::pack(tensor, rounded.data(), constants + memory.offset);
}

}  // namespace

std::vector<float> gather_constants(std::span<const program* const> programs, const ir::bindings& bound) {
  std::vector<buffer*> buffers;
  for (const program* scheduled : programs) {
    for (const stage& current : scheduled->stages) {
      find_constants(current.before, buffers);
      find_constants(current.per_tile, buffers);
    }
  }

  std::vector<const buffer*> distinct;
  ir::function wanted;
  extent size = 0;
  for (buffer* memory : buffers) {
    const auto twin =
        std::ranges::find_if(distinct, [&](const buffer* other) { return hold_the_same(*other, *memory); });
    memory->place = region::prepared;
    memory->offset = twin == distinct.end() ? size : (*twin)->offset;
    if (twin != distinct.end()) continue;
    size += ir::round_up(memory->form.size, line);
    wanted.push_back({std::to_string(distinct.size()), memory->tensor});
    distinct.push_back(memory);
  }

  const ir::named_arrays values = interpret(wanted, bound);
  std::vector<float> constants(size);
  for (std::size_t i = 0; i < distinct.size(); ++i)
    lay_out(values.at(wanted[i].name), *distinct[i], constants.data());
  return constants;
}

}  // namespace ingot::exporter
