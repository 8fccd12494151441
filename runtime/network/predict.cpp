// Runs any number of rows through a kernel, a chunk at a time, scaling on the way in and out.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ingot/network.hpp>
#include <limits>

#include "data/messages.hpp"
#include "network/kernel_calls.hpp"
#include "network/layout.hpp"
#include "network/team.hpp"

namespace ingot {

using namespace internal;

namespace {

/// Undoes a softmax or a sigmoid, as far as the floats that it saturated allow.
void recover_logits(float* outputs, std::size_t size) {
  using limits = std::numeric_limits<float>;
  if (size == 1) outputs[0] /= std::max(1 - outputs[0], limits::epsilon() / 4);
  for (float& value : std::span(outputs, size)) value = std::log(std::max(value, limits::min()));
}

}  // namespace

/// A kernel, with the widths and the scaling at its two ends.
struct any_network::route {
  const ingot_kernel& kernel;
  std::size_t input_size, output_size;
  scaling_view scaling;
  calibration_view calibration{};
  bool gives_logits = false;

  static route whole(const any_network& network) {
    const ingot_table& table = network.table();
    const bool stops = table.predict.run != nullptr && network.calibration_.changes_probabilities();
    return {stops ? logits_of(table) : table.predict,
            table.input.size,
            table.output.size,
            network.scaling_,
            network.calibration_,
            stops};
  }

  static route until(const any_network& network, std::string_view name) {
    const ingot_tap& tap = network.tap(name);
    const scaling_view& all = network.scaling_;
    return {
        tap.until, network.table().input.size, tap.shape.size, {.inputs = all.inputs, .by_row = all.by_row}};
  }

  static route from(const any_network& network, std::string_view name) {
    const ingot_tap& tap = network.tap(name);
    if (tap.until.run != nullptr && tap.from.run == nullptr)
      io::refuse("the network cannot run on from the tap '{}', since a path bypasses it", name);
    return {tap.from,
            tap.shape.size,
            network.table().output.size,
            {.outputs = network.scaling_.outputs},
            network.calibration_};
  }
};

template <class Real>
void any_network::run_rows(const route& way, std::span<const Real> rows, std::span<Real> results,
                           workspace& memory) const {
  check_can_run(way.kernel, memory);
  const std::size_t inputs = way.input_size, outputs = way.output_size;
  const std::size_t count = count_rows(rows.size(), inputs, "inputs");
  check_rows(results.size(), count, outputs, "results");

  // Floats that need no scaling are read and written where they lie.
  constexpr bool is_float = std::is_same_v<Real, float>;
  const scaling_view& units = way.scaling;
  const bool stages_inputs = !is_float || units.changes_inputs();
  const bool calibrates = way.calibration.changes_probabilities();
  const bool stages_outputs = !is_float || calibrates || units.changes_outputs();
  const std::size_t chunk_rows =
      stages_outputs ? std::min(memory.chunk_rows_, memory.outputs_.size() / outputs) : memory.chunk_rows_;

  ingot_call call{};
  call.parameters = flat_;
  call.prepared = prepared_;
  call.workspace = memory.scratch_.data();
  for (std::size_t first = 0; first < count; first += chunk_rows) {
    const Real* from = rows.data() + first * inputs;
    Real* to = results.data() + first * outputs;
    call.rows = std::min(chunk_rows, count - first);
    const team workers = team_for(way.kernel, call.rows, memory.threads_);
    call.team = workers.handle();
    call.input = memory.inputs_.data();
    call.output = memory.outputs_.data();
    if constexpr (is_float) {
      if (!stages_inputs) call.input = from;
      if (!stages_outputs) call.output = to;
    }

    if (stages_inputs)
      workers.split(call.rows, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
          memory.row_units_[row] =
              scale_inputs(units, from + row * inputs, memory.inputs_.data() + row * inputs, inputs);
      });
    way.kernel.run(&call);
    if (stages_outputs)
      workers.split(call.rows, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
          float* staged = call.output + row * outputs;
          if (calibrates) {
            if (!way.gives_logits) recover_logits(staged, outputs);
            calibrate_logits(way.calibration, staged, to + row * outputs, outputs);
          } else {
            unscale_outputs(units, memory.row_units_[row], staged, to + row * outputs, outputs);
          }
        }
      });
  }
}

void any_network::check_can_run(const ingot_kernel& kernel, const workspace& memory) const {
  require_kernel(*table_, kernel, "predict");
  if (memory.table_ != table_)
    io::refuse("this workspace was made for {}, not {}", memory.table_->name, table_->name);
}

void any_network::predict(std::span<const float> rows, std::span<float> results, workspace& memory) const {
  run_rows(route::whole(*this), rows, results, memory);
}

void any_network::predict(std::span<const double> rows, std::span<double> results, workspace& memory) const {
  run_rows(route::whole(*this), rows, results, memory);
}

void any_network::predict_until(std::string_view tap, std::span<const float> rows, std::span<float> values,
                                workspace& memory) const {
  run_rows(route::until(*this, tap), rows, values, memory);
}

void any_network::predict_until(std::string_view tap, std::span<const double> rows, std::span<double> values,
                                workspace& memory) const {
  run_rows(route::until(*this, tap), rows, values, memory);
}

void any_network::predict_from(std::string_view tap, std::span<const float> values, std::span<float> results,
                               workspace& memory) const {
  run_rows(route::from(*this, tap), values, results, memory);
}

const ingot_tap& any_network::tap(std::string_view name) const {
  for (const ingot_tap& tap : taps_of(*table_))
    if (tap.name == name) return tap;
  require_kernel(*table_, table_->predict, "predict");
  std::vector<std::string_view> names;
  for (const ingot_tap& tap : taps_of(*table_)) names.emplace_back(tap.name);
  io::refuse("{} has no tap '{}'; its taps are: {}", table_->name, name, fmt::join(names, ", "));
}

void detail::refuse_row(std::size_t given, std::size_t expected) {
  io::refuse("the row holds {} values, but the model takes {}", given, expected);
}

}  // namespace ingot
