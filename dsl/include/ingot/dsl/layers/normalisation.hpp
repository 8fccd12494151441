// Batch norm and layer norm. Both find the variance from centred values, so a large mean does it no harm.
// Those sum to zero, so the variance has no slope along the mean; saying so saves the gradient a pass.
#pragma once

#include <cmath>
#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

namespace formula {

inline float squared_distance(float x, float mean) { return (x - mean) * (x - mean); }

inline float over_deviation(float x, float variance) { return x / std::sqrt(variance + 1e-5F); }
inline float scale_and_shift(float x, float scale, float shift) { return x * scale + shift; }
inline float centre_scale_and_shift(float x, float mean, float scale, float shift) {
  return scale_and_shift(x - mean, scale, shift);
}

inline float folded_shift(float bias, float mean, float scale) { return bias - mean * scale; }
inline float running_average(float before, float now) { return before + 0.1F * (now - before); }

/// The running variance follows the unbiased estimate, which a single value does not have.
inline float running_variance(float before, float variance, float rows, float per_row) {
  const float count = rows * per_row;
  return count > 1 ? running_average(before, variance * count / (count - 1)) : before;
}

}  // namespace formula

struct batch_norm : shape_preserving {
  static constexpr text spelled() { return spell("batch_norm"); }

  static constexpr state tensors(const extents& input) {
    const extents channels = extents::of(input[0]);
    return state::of(filled("weight", channels, 1), filled("bias", channels, 0),
                     filled("running_mean", channels, 0, storage::statistic),
                     filled("running_var", channels, 1, storage::statistic),
                     filled("num_batches_tracked", {}, 0, storage::counter));
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    return graph.training && !graph.frozen ? with_batch_statistics(graph, x)
                                           : with_running_statistics(graph, x);
  }

 private:
  static constexpr affine channel = axis(1);

  /// The scale and the shift depend on parameters alone, so they can be folded into the layer before.
  static constexpr tensor with_running_statistics(lowering& graph, const tensor& x) {
    const tensor weight = graph.load("weight");
    const tensor bias = graph.load("bias");
    const tensor scale = graph.map<formula::over_deviation>(weight.shape, weight, graph.load("running_var"));
    const tensor shift =
        graph.map<formula::folded_shift>(bias.shape, bias, graph.load("running_mean"), scale);
    return graph.map<formula::scale_and_shift>(x.shape, x, scale(channel), shift(channel));
  }

  static constexpr tensor with_batch_statistics(lowering& graph, const tensor& x) {
    const extents channels = extents::of(x.shape[1]);
    const tensor rows = graph.row_count();
    const extent per_row = volume(x.shape.from(2));
    const auto averaged = [&](const tensor& total) {
      return graph.map<formula::average>(channels, total, rows, per_row);
    };
    const index_map by_channel = index_map::of(channel);
    const tensor mean = averaged(graph.compute<formula::copy>({channels, x.shape, by_channel}, x));
    const access centre = graph.stop_gradient(mean)(channel);
    const tensor variance =
        averaged(graph.compute<formula::squared_distance>({channels, x.shape, by_channel}, x, centre));
    graph.update("running_mean",
                 graph.map<formula::running_average>(channels, graph.load("running_mean"), mean));
    graph.update("running_var", graph.map<formula::running_variance>(channels, graph.load("running_var"),
                                                                     variance, rows, per_row));

    const tensor scale = graph.map<formula::over_deviation>(channels, graph.load("weight"), variance);
    // The centred values have no tensor of their own, which would be kept for the whole batch.
    return graph.map<formula::centre_scale_and_shift>(x.shape, x, mean(channel), scale(channel),
                                                      graph.load("bias")(channel));
  }
};

struct layer_norm : shape_preserving {
  static constexpr text spelled() { return spell("layer_norm"); }

  static constexpr state tensors(const extents& input) {
    return state::of(filled("weight", input, 1), filled("bias", input, 0));
  }

  static constexpr tensor lower(lowering& graph, const tensor& x) {
    const auto row_mean = [&](const tensor& values) {
      const tensor total = graph.reduce_rows(combiner::sum, values);
      return graph.map<formula::divide>(total.shape, total, volume(x.sample()));
    };
    const tensor mean = row_mean(x);
    const tensor centred = graph.map<formula::subtract>(x.shape, x, mean);
    const tensor variance =
        row_mean(graph.map<formula::squared_distance>(x.shape, x, graph.stop_gradient(mean)));
    const tensor scale = graph.map<formula::over_deviation>(variance.shape, 1, variance);
    const tensor standard = graph.map<formula::multiply>(x.shape, centred, scale);

    const index_map element = axes(1, x.shape.size - 1);
    const access weight = graph.load("weight")(element);
    return graph.map<formula::scale_and_shift>(x.shape, standard, weight, graph.load("bias")(element));
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// `nn.BatchNorm1d` or `nn.BatchNorm2d`: statistics for each position on the first axis.
inline constexpr dsl::single<dsl::batch_norm> batch_norm{};

/// `nn.LayerNorm` over the whole sample.
inline constexpr dsl::single<dsl::layer_norm> layer_norm{};

}  // namespace ingot
