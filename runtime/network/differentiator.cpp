#include <algorithm>
#include <ingot/differentiator.hpp>
#include <ingot/scale_gradient.hpp>

#include "network/kernel_calls.hpp"
#include "network/roles.hpp"
#include "network/team.hpp"

namespace ingot {

using namespace internal;

differentiator::differentiator(any_network network, std::size_t threads)
    : network_(std::move(network)),
      threads_(thread_limit(threads)),
      chunk_rows_(chunk_rows_for(network_.table())) {
  const ingot_table& table = network_.table();
  require_kernel(table, table.input_gradient, "gradient");
  prepared_ = prepare(table.for_gradients, network_.parameters().flat.data(), threads_);
  scratch_ = buffer::of_bytes(std::max(workspace_bytes(table.input_gradient, chunk_rows_, threads_),
                                       workspace_bytes(table.logit_gradient, chunk_rows_, threads_)));
  for (buffer* each : {&inputs_, &gradients_}) *each = buffer(chunk_rows_ * table.input.size);
  for (buffer* each : {&outputs_, &cotangents_}) *each = buffer(chunk_rows_ * table.output.size);
  row_units_.resize(chunk_rows_);
  probabilities_ = buffer(table.output.size);
}

template <class Real>
void differentiator::run(bool wants_logits, std::span<const Real> rows, std::span<const Real> cotangents,
                         std::span<Real> outputs, std::span<Real> gradients) {
  const ingot_table& table = network_.table();
  const std::size_t in = table.input.size, out = table.output.size;
  const std::size_t count = count_rows(rows.size(), in, "inputs");
  check_rows(cotangents.size(), count, out, "cotangents");
  check_rows(outputs.size(), count, out, "outputs");
  check_rows(gradients.size(), count, in, "gradients");

  const calibration_view calibration = network_.metadata().calibration.view();
  const bool calibrates = !wants_logits && calibration.changes_probabilities();
  const bool stops_early = (wants_logits || calibrates) && has_logits(table);
  const ingot_kernel& kernel = stops_early ? table.logit_gradient : table.input_gradient;
  scaling_view units = network_.scaling();
  if (stops_early) units = {.inputs = units.inputs, .by_row = units.by_row};

  // Floats that need no scaling are read and written where they lie.
  const bool is_plain = !calibrates && !units.changes_inputs() && !units.changes_outputs();

  const auto enter = [&](std::size_t row, std::size_t slot) {
    row_units_[slot] = scale_inputs(units, &rows[row * in], inputs_.data() + slot * in, in);
    scale_cotangent(units, row_units_[slot], &cotangents[row * out], cotangents_.data() + slot * out, out);
  };
  const auto leave = [&](std::size_t row, std::size_t slot) {
    const scaled_row scaled{row_units_[slot],
                            inputs_.data() + slot * in,
                            outputs_.data() + slot * out,
                            gradients_.data() + slot * in,
                            in,
                            out};
    unscale_outputs(units, scaled.own, scaled.outputs, &outputs[row * out], out);
    if (calibrates) calibrate_logits(calibration, scaled.outputs, &outputs[row * out], out);
    unscale_gradient(units, scaled, &cotangents[row * out], &gradients[row * in]);
  };

  ingot_call call{};
  call.parameters = network_.parameters().flat.data();
  call.prepared = prepared_.data();
  call.input = inputs_.data();
  call.cotangent = cotangents_.data();
  call.output = outputs_.data();
  call.gradient = gradients_.data();
  call.workspace = scratch_.data();
  for (std::size_t first = 0; first < count; first += chunk_rows_) {
    call.rows = std::min(chunk_rows_, count - first);
    const team workers = team_for(kernel, call.rows, threads_);
    call.team = workers.handle();
    if constexpr (std::is_same_v<Real, float>) {
      if (is_plain) {
        call.input = &rows[first * in];
        call.cotangent = &cotangents[first * out];
        call.output = &outputs[first * out];
        call.gradient = &gradients[first * in];
        kernel.run(&call);
        continue;
      }
    }
    for (std::size_t slot = 0; slot < call.rows; ++slot) enter(first + slot, slot);
    kernel.run(&call);
    if (calibrates) {  // the logits' cotangents depend on the logits, so it takes a second pass
      for (std::size_t slot = 0; slot < call.rows; ++slot)
        pull_back_calibration(calibration, outputs_.data() + slot * out, cotangents_.data() + slot * out,
                              probabilities_.data(), out);
      kernel.run(&call);
    }
    for (std::size_t slot = 0; slot < call.rows; ++slot) leave(first + slot, slot);
  }
}

void differentiator::of_outputs(std::span<const float> rows, std::span<const float> cotangents,
                                std::span<float> outputs, std::span<float> gradients) {
  run(false, rows, cotangents, outputs, gradients);
}

void differentiator::of_outputs(std::span<const double> rows, std::span<const double> cotangents,
                                std::span<double> outputs, std::span<double> gradients) {
  run(false, rows, cotangents, outputs, gradients);
}

void differentiator::of_logits(std::span<const float> rows, std::span<const float> cotangents,
                               std::span<float> logits, std::span<float> gradients) {
  run(true, rows, cotangents, logits, gradients);
}

void differentiator::of_logits(std::span<const double> rows, std::span<const double> cotangents,
                               std::span<double> logits, std::span<double> gradients) {
  run(true, rows, cotangents, logits, gradients);
}

}  // namespace ingot
