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
      : network_(network), for_gradients_(for_gradients) {}

  const any_network& network() const { return network_; }
  const ingot_table& table() const { return network_.table(); }
  void set_threads(std::size_t threads) { threads_ = threads; }

  /// These fill in the parameters, the workspace and the team. A workspace keeps its values until another
  /// kernel runs.
  void run_forward(const ingot_kernel& kernel, ingot_call call);
  void run_backward(const ingot_kernel& kernel, ingot_call call);

  /// The logits or the outputs of some rows, whichever `explained` reads. Valid until the next call.
  std::span<const float> results(quantity explained, const float* inputs, std::size_t rows = 1);
  double value(quantity explained, const float* input);

  /// The same for any number of rows, and the gradient of `explained` at each.
  void for_results(quantity explained, std::size_t rows, const row_source& source, const row_sink& sink);
  void for_gradients(quantity explained, std::size_t rows, const row_source& source, const row_sink& sink);

  /// Rows of derivatives of `explained` by the results. Only a mixture's mean reads `inputs`.
  const float* cotangents(quantity explained, const float* inputs, std::size_t rows = 1);
  /// Room for a kernel to write in.
  float* outputs(std::size_t rows = 1) { return room_in(outputs_, rows * table().output.size); }
  float* gradients(std::size_t size) { return room_in(gradients_, size); }

 private:
  void run(const ingot_kernel& kernel, const float* prepared, ingot_call& call);
  template <class Work>
  void for_chunks(std::size_t rows, const row_source& source, const row_sink& sink, std::size_t width,
                  Work work);

  const any_network& network_;
  const buffer& for_gradients_;
  std::size_t threads_ = 1;
  buffer scratch_, inputs_, cotangents_, outputs_, gradients_;
};

}  // namespace ingot::internal
