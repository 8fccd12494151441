#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <functional>
#include <ingot/any_network.hpp>
#include <ingot/buffer.hpp>
#include <span>

#include "explain/quantity.hpp"

namespace ingot::internal {

/// Makes `memory` hold at least `size` floats, whose values are then unspecified.
inline float* room_in(buffer& memory, std::size_t size) {
  if (memory.size() < size) memory = buffer(size);
  return memory.data();
}

/// Runs a network's kernels on rows in its own units. Its memory stops growing at one chunk of rows.
class probe {
 public:
  /// Writes the input of that number.
  using row_source = std::function<void(std::size_t number, float* input)>;
  using row_sink = std::function<void(std::size_t number, const float* result)>;

  /// `for_gradients` must be prepared before any gradient is asked for.
  probe(const any_network& network, const buffer& for_gradients)
      : network_(network),
        for_gradients_(for_gradients),
        calibration_(network.metadata().calibration.view()) {}

  const any_network& network() const { return network_; }
  const ingot_table& table() const { return network_.table(); }
  void set_threads(std::size_t threads) { threads_ = threads; }

  /// These fill in the parameters, the workspace and the team. A workspace keeps its values until another
  /// kernel runs.
  void run_forward(const ingot_kernel& kernel, ingot_call call);
  void run_backward(const ingot_kernel& kernel, ingot_call call);

  /// The logits or the outputs of some rows, whichever `explained` reads. Valid until the next call.
  std::span<const float> results(quantity explained, const float* inputs, std::size_t rows = 1);

  /// The same for any number of rows, and the gradient of `explained` at each.
  void for_results(quantity explained, std::size_t rows, const row_source& source, const row_sink& sink);
  void for_gradients(quantity explained, std::size_t rows, const row_source& source, const row_sink& sink);

  /// `logit_gradient` or `input_gradient`.
  const ingot_kernel& gradient_kernel(quantity explained) const;

  /// That kernel's cotangents for `explained(row)`, which differ at most in their index.
  template <class Choice>
  const float* cotangents(const float* inputs, std::size_t rows, Choice explained) {
    const std::size_t width = table().output.size;
    if (explained(0).of == quantity::kind::mixture_mean) results(explained(0), inputs, rows);
    const float* at = outputs(rows);
    float* slopes = room_in(cotangents_, rows * width);
    for (std::size_t row = 0; row < rows; ++row)
      slope_of(table(), explained(row), at + row * width, slopes + row * width);
    if (is_calibrated(explained(0))) pull_back_to_logits(inputs, rows, slopes);
    return slopes;
  }

  /// Room for a kernel's arguments and results.
  float* inputs(std::size_t rows) { return room_in(inputs_, rows * table().input.size); }
  float* outputs(std::size_t rows = 1) { return room_in(outputs_, rows * table().output.size); }
  float* gradients(std::size_t size) { return room_in(gradients_, size); }

 private:
  /// Whether `explained` is a probability that the calibration makes from the logits.
  bool is_calibrated(quantity explained) const {
    return explained.of == quantity::kind::output && calibration_.changes_probabilities();
  }
  const float* logits(const float* inputs, std::size_t rows);
  void pull_back_to_logits(const float* inputs, std::size_t rows, float* slopes);

  void run(const ingot_kernel& kernel, const float* prepared, ingot_call& call);
  template <class Work>
  void for_chunks(std::size_t rows, const row_source& source, const row_sink& sink, std::size_t width,
                  Work work);

  const any_network& network_;
  const buffer& for_gradients_;
  calibration_view calibration_;
  std::size_t threads_ = 1;
  buffer scratch_, inputs_, cotangents_, logits_, outputs_, gradients_;
};

}  // namespace ingot::internal
