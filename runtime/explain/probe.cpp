#include "explain/probe.hpp"

#include <algorithm>
#include <ingot/scale_gradient.hpp>

#include "network/kernel_calls.hpp"
#include "network/layout.hpp"
#include "network/team.hpp"

namespace ingot::internal {

void probe::run(const ingot_kernel& kernel, const float* prepared, ingot_call& call) {
  const team workers = team_for(kernel, call.rows, threads_);
  call.parameters = network_.parameters().flat.data();
  call.prepared = prepared;
  call.workspace = room_in(scratch_, kernel.workspace_size(call.rows, workers.workers()) / sizeof(float));
  call.team = workers.handle();
  kernel.run(&call);
}

void probe::run_forward(const ingot_kernel& kernel, ingot_call call) {
  run(kernel, network_.prepared(), call);
}

void probe::run_backward(const ingot_kernel& kernel, ingot_call call) {
  run(kernel, for_gradients_.data(), call);
}

const float* probe::logits(const float* inputs, std::size_t rows) {
  ingot_call call{};
  call.rows = rows;
  call.input = inputs;
  call.output = room_in(logits_, rows * table().output.size);
  run_forward(logits_of(table()), call);
  return call.output;
}

std::span<const float> probe::results(quantity explained, const float* inputs, std::size_t rows) {
  const std::size_t width = table().output.size;
  if (explained.of == quantity::kind::logit) return {logits(inputs, rows), rows * width};
  float* found = outputs(rows);
  if (is_calibrated(explained)) {
    const float* raw = logits(inputs, rows);
    for (std::size_t row = 0; row < rows; ++row)
      calibrate_logits(calibration_, raw + row * width, found + row * width, width);
  } else {
    ingot_call call{};
    call.rows = rows;
    call.input = inputs;
    call.output = found;
    run_forward(table().predict, call);
  }
  return {found, rows * width};
}

const ingot_kernel& probe::gradient_kernel(quantity explained) const {
  return explained.of == quantity::kind::logit || is_calibrated(explained) ? table().logit_gradient
                                                                           : table().input_gradient;
}

void probe::pull_back_to_logits(const float* inputs, std::size_t rows, float* slopes) {
  const std::size_t width = table().output.size;
  const float* raw = logits(inputs, rows);
  for (std::size_t row = 0; row < rows; ++row)
    pull_back_calibration(calibration_, raw + row * width, slopes + row * width, outputs(), width);
}

/// `work(inputs, count)` returns `count` results of `width`.
template <class Work>
void probe::for_chunks(std::size_t rows, const row_source& source, const row_sink& sink, std::size_t width,
                       Work work) {
  const std::size_t chunk = std::min(rows, chunk_rows_for(table())), size = table().input.size;
  float* points = inputs(chunk);
  for (std::size_t first = 0; first < rows; first += chunk) {
    const std::size_t count = std::min(chunk, rows - first);
    for (std::size_t row = 0; row < count; ++row) source(first + row, points + row * size);
    const float* found = work(points, count);
    for (std::size_t row = 0; row < count; ++row) sink(first + row, found + row * width);
  }
}

void probe::for_results(quantity explained, std::size_t rows, const row_source& source,
                        const row_sink& sink) {
  for_chunks(rows, source, sink, table().output.size, [&](const float* inputs, std::size_t count) {
    return results(explained, inputs, count).data();
  });
}

void probe::for_gradients(quantity explained, std::size_t rows, const row_source& source,
                          const row_sink& sink) {
  for_chunks(rows, source, sink, table().input.size, [&](const float* inputs, std::size_t count) {
    ingot_call call{};
    call.rows = count;
    call.input = inputs;
    call.cotangent = cotangents(inputs, count, [&](std::size_t) { return explained; });
    call.output = outputs(count);
    call.gradient = gradients(count * table().input.size);
    run_backward(gradient_kernel(explained), call);
    return call.gradient;
  });
}

}  // namespace ingot::internal
