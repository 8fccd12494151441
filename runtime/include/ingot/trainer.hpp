#pragma once

#include <cstddef>
#include <cstdint>
#include <ingot/any_network.hpp>
#include <ingot/optimizer.hpp>
#include <memory>
#include <optional>
#include <span>

namespace ingot {

/// Whole rows in the user's units. With no targets, an autoencoder trains on its inputs.
struct minibatch {
  std::span<const float> inputs{}, targets{}, black_box{};
};

struct trainer_options {
  /// The rows to make room for. A larger batch works too, and allocates once.
  std::size_t batch = 32;
  ingot::optimizer optimizer{};
  std::optional<double> rate{};  ///< by default as in `fit`
  std::uint64_t seed = 0;        ///< of dropout
  std::size_t threads = 0;       ///< the most to use; 0 allows one for each core
};

/// Training a step at a time, for a loop of your own. It works on a copy of the parameters and applies the
/// network's scaling as it is. The network, which must outlive it, changes only in `hand_back`.
///
/// A loss or a parameter that is not finite throws, and nothing is handed back afterwards.
class trainer {
 public:
  explicit trainer(any_network& network, const trainer_options& options = {});
  trainer(const trainer&) = delete;
  trainer& operator=(const trainer&) = delete;
  /// Hands back what has changed since the last `hand_back`, if it is finite.
  ~trainer();

  /// `compute_gradients`, then `update`. Allocates nothing.
  float step(const minibatch& rows);

  /// Returns the batch's mean loss, replaces the gradients and advances batch norm's statistics.
  float compute_gradients(const minibatch& rows);
  void update();

  void set_rate(double rate);

  /// The trained parameters and their gradients, in matching order. The order is the kernels' own and has
  /// padding, which must stay zero.
  std::span<float> parameters();
  std::span<float> gradients();

  /// Copies the parameters into the network and prepares it for prediction. Training can go on.
  void hand_back();

 private:
  struct state;
  std::unique_ptr<state> state_;
};

}  // namespace ingot
