#include "codegen/kernel_runner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

namespace ingot::test {
namespace {

/// Floats between two fences, `shift` floats past an aligned address.
class fenced {
 public:
  explicit fenced(std::size_t size = 0, std::size_t shift = 0)
      : storage_(size + 4 * fence, unset), size_(size) {
    const auto address = std::bit_cast<std::uintptr_t>(storage_.data()) / sizeof(float);
    start_ = 2 * fence - address % fence + shift;
  }

  float* data() { return storage_.data() + start_; }

  std::vector<double> values() {
    const auto is_unset = [](float x) {
      return std::bit_cast<unsigned>(x) == std::bit_cast<unsigned>(unset);
    };
    if (!std::all_of(storage_.data(), data(), is_unset) ||
        !std::all_of(data() + size_, std::to_address(storage_.end()), is_unset)) {
      throw std::runtime_error("a kernel wrote outside its memory");
    }
    return {data(), data() + size_};
  }

 private:
  static constexpr std::size_t fence = 64;
  static constexpr auto unset = std::bit_cast<float>(0x7fc12345U);

  std::vector<float> storage_;
  std::size_t size_, start_;
};

/// Where each element lies in the flat vector.
std::vector<std::size_t> places(const ingot_tensor& tensor) {
  std::vector<std::size_t> found = {tensor.offset};
  for (const auto& [extent, stride, panel, panel_stride] : std::span(tensor.axes, tensor.axis_count)) {
    for (const std::size_t start : std::exchange(found, {})) {
      for (std::size_t i = 0; i < extent; ++i)
        found.push_back(start + i / panel * panel_stride + i % panel * stride);
    }
  }
  return found;
}

fenced flat_parameters(const ingot_table& table, const ir::named_arrays& parameters) {
  fenced flat(table.parameters_size);
  std::fill_n(flat.data(), table.parameters_size, 0.F);
  for (const ingot_tensor& tensor : std::span(table.tensors, table.tensor_count)) {
    if (tensor.kind >= INGOT_COUNTER) continue;
    auto next = parameters.at(tensor.key).begin();
    for (const std::size_t place : places(tensor)) flat.data()[place] = static_cast<float>(*next++);
  }
  return flat;
}

/// Room for the part of a flat vector that holds one kind of tensor. Only its padding is set.
fenced flat_part(const ingot_table& table, ingot_tensor_kind kind) {
  const std::size_t start = kind == INGOT_STATISTIC ? table.trained_size : 0;
  const std::size_t size = kind == INGOT_STATISTIC ? table.statistics_size : table.trained_size;
  fenced flat(size);
  std::fill_n(flat.data(), size, 0.F);
  for (const ingot_tensor& tensor : std::span(table.tensors, table.tensor_count)) {
    if (tensor.kind != kind) continue;
    for (const std::size_t place : places(tensor)) flat.data()[place - start] = NAN;
  }
  return flat;
}

/// Splits the part of a flat vector that holds one kind of tensor, and checks that the rest is zero.
void unpack(const ingot_table& table, ingot_tensor_kind kind, const std::string& member,
            std::vector<double> flat, ir::named_arrays& arrays) {
  const std::size_t start = kind == INGOT_STATISTIC ? table.trained_size : 0;
  for (const ingot_tensor& tensor : std::span(table.tensors, table.tensor_count)) {
    if (tensor.kind != kind) continue;
    std::vector<double>& values = arrays[member + "/" + tensor.key];
    for (const std::size_t place : places(tensor)) values.push_back(std::exchange(flat[place - start], 0));
  }
  if (std::ranges::count(flat, 0.) != std::ssize(flat))
    throw std::runtime_error(member + " has dirty padding");
}

void run_in_workspace(const ingot_kernel& kernel, ingot_call call) {
  fenced workspace(kernel.workspace_size(call.rows, call.team->workers) / sizeof(float));
  call.workspace = workspace.data();
  kernel.run(&call);
  workspace.values();
}

fenced misaligned(const std::vector<double>& values) {
  fenced floats(values.size(), 1);
  std::ranges::transform(values, floats.data(), [](double x) { return static_cast<float>(x); });
  return floats;
}

/// A call that lacks only its rows and its workspace.
struct prepared_call {
  prepared_call(const ingot_table& table, const ir::bindings& bound, const ingot_preparation& preparation,
                const ingot_team& team)
      : parameters(flat_parameters(table, bound.parameters)), prepared(preparation.size) {
    call.team = &team;
    call.parameters = parameters.data();
    call.prepared = call.output = prepared.data();
    if (preparation.prepare.run != nullptr) run_in_workspace(preparation.prepare, call);
    prepared.values();
    call.rows = bound.rows;
    call.seed = bound.seed;
  }

  fenced parameters, prepared;
  ingot_call call{};
};

void run_backwards(void* /*context*/, std::size_t workers, void (*work)(void*, std::size_t), void* data) {
  while (workers > 0) work(data, --workers);
}

}  // namespace

kernel_runner::kernel_runner(const ingot_table& table, const ir::bindings& bound, std::size_t workers)
    : table_(table), bound_(bound), team_{workers, run_backwards, nullptr} {}

ir::named_arrays kernel_runner::run(const ingot_kernel& kernel, const ingot_preparation& preparation,
                                    const ir::named_arrays& like) const {
  prepared_call ready(table_, bound_, preparation, team_);
  ingot_call& call = ready.call;
  std::map<std::string, fenced> rows;
  for (const auto& [name, values] : bound_.inputs) rows[name] = misaligned(values);
  for (const auto& [name, values] : like) rows[name] = fenced(values.size(), 1);
  const bool trains = &kernel == &table_.train;
  fenced gradient = flat_part(table_, INGOT_TRAINED);
  fenced statistics = flat_part(table_, INGOT_STATISTIC);

  call.input = rows["input"].data();
  call.target = rows["target"].data();
  call.black_box = rows["black_box"].data();
  call.cotangent = rows["cotangent"].data();
  call.baseline = rows["baseline"].data();
  call.path = rows["path"].data();
  call.output = rows["output"].data();
  call.loss = rows["loss"].data();
  call.gradient = (trains ? gradient : rows["gradient"]).data();
  call.statistics = statistics.data();
  run_in_workspace(kernel, call);

  ir::named_arrays arrays;
  for (const auto& [name, values] : like) arrays[name] = rows[name].values();
  if (trains) {
    std::erase_if(arrays, [](const auto& entry) { return entry.first != "loss"; });
    unpack(table_, INGOT_TRAINED, "gradient", gradient.values(), arrays);
    unpack(table_, INGOT_STATISTIC, "statistics", statistics.values(), arrays);
  }
  return arrays;
}

std::vector<double> kernel_runner::revise(const std::vector<std::vector<double>>& inputs,
                                          const std::vector<std::vector<ingot_box>>& changed,
                                          std::size_t logits) const {
  prepared_call ready(table_, bound_, table_.for_prediction, team_);
  fenced workspace(table_.revise.workspace_size(ready.call.rows, team_.workers) / sizeof(float));
  fenced output(ready.call.rows * logits, 1);
  ready.call.workspace = workspace.data();
  ready.call.output = output.data();
  for (std::size_t turn = 0; turn < inputs.size(); ++turn) {
    fenced input = misaligned(inputs[turn]);
    ready.call.input = input.data();
    ready.call.changed = turn == 0 ? nullptr : changed[turn - 1].data();
    table_.revise.run(&ready.call);
  }
  workspace.values();
  return output.values();
}

}  // namespace ingot::test
