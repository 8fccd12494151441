#include "explain/probe.hpp"

#include <algorithm>

#include "network/kernel_calls.hpp"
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

std::span<const float> probe::results(quantity explained, const float* inputs, std::size_t rows) {
  ingot_call call{};
  call.rows = rows;
  call.input = inputs;
  call.output = outputs(rows);
  run_forward(explained.of == quantity::kind::logit ? network_.tap("logits").until : table().predict, call);
  return {call.output, rows * table().output.size};
}

double probe::value(quantity explained, const float* input) {
  return value_of(table(), explained, results(explained, input).data());
}

const float* probe::cotangents(quantity explained, const float* inputs, std::size_t rows) {
  const std::size_t width = table().output.size;
  if (explained.of == quantity::kind::mixture_mean) results(explained, inputs, rows);
  const float* at = outputs(rows);
  float* slopes = room_in(cotangents_, rows * width);
  for (std::size_t row = 0; row < rows; ++row)
    slope_of(table(), explained, at + row * width, slopes + row * width);
  return slopes;
}

/// `work(inputs, count)` returns `count` results of `width`.
template <class Work>
void probe::for_chunks(std::size_t rows, const row_source& source, const row_sink& sink, std::size_t width,
                       Work work) {
  const std::size_t chunk = std::min(rows, chunk_rows_for(table())), size = table().input.size;
  float* inputs = room_in(inputs_, chunk * size);
  for (std::size_t first = 0; first < rows; first += chunk) {
    const std::size_t count = std::min(chunk, rows - first);
    for (std::size_t row = 0; row < count; ++row) source(first + row, inputs + row * size);
    const float* found = work(inputs, count);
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
    call.cotangent = cotangents(explained, inputs, count);
    call.output = outputs(count);
    call.gradient = gradients(count * table().input.size);
    run_backward(explained.of == quantity::kind::logit ? table().logit_gradient : table().input_gradient,
                 call);
    return call.gradient;
  });
}

}  // namespace ingot::internal
