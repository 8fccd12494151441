// Random draws from a prediction. Allocates nothing.
#pragma once

#include <cmath>
#include <cstddef>
#include <ingot/uncertainty/prediction.hpp>
#include <random>
#include <span>

namespace ingot {
namespace detail {

template <class Engine>
double draw_uniform(Engine& engine) {
  return std::uniform_real_distribution<double>()(engine);
}

/// The logarithm of a gamma variate, which for a small shape would itself underflow.
template <class Engine>
double draw_log_gamma(double shape, Engine& engine) {
  const double larger = std::gamma_distribution<double>(shape + 1)(engine);
  return log_of(larger) + std::log1p(-draw_uniform(engine)) / shape;
}

template <class Engine>
double draw(const normal_piece& piece, Engine& engine) {
  return piece.centre + piece.sigma * std::normal_distribution<double>()(engine);
}
template <class Engine>
double draw(const exponential_piece& piece, Engine& engine) {
  return piece.origin - piece.scale * std::log1p(-draw_uniform(engine));
}
template <class Engine>
double draw(const uniform_piece& piece, Engine& engine) {
  return piece.low + (piece.high - piece.low) * draw_uniform(engine);
}
template <class Engine>
double draw(const beta_piece& piece, Engine& engine) {
  double pair[2] = {draw_log_gamma(piece.a, engine), draw_log_gamma(piece.b, engine)};
  softmax(pair, 1, pair, 2);
  return pair[0];
}

/// A visitor of pieces that draws from one of them, chosen by weight. The last takes what rounding leaves.
template <class Engine>
auto draw_into(double& result, Engine& engine) {
  return [&result, &engine, left = draw_uniform(engine)](double weight, const auto& piece) mutable {
    if (left >= 0 && left < weight + 1e-12) result = draw(piece, engine);
    left -= weight;
  };
}

}  // namespace detail

/// One draw of one target, from a standard random engine.
template <class Engine>
double sample(const distribution& predicted, Engine& engine) {
  double result = predicted.mean();
  predicted.for_each_piece(detail::draw_into(result, engine));
  return result;
}

/// One draw of all the targets together, so from one member and one component. For `concentration` it is a
/// vector of probabilities. `targets` must have room for each; the head must not be a softmax or a sigmoid.
template <class Engine>
void sample(const prediction& predicted, Engine& engine, std::span<double> targets) {
  const row_outputs& row = predicted.outputs;
  const std::size_t member = std::uniform_int_distribution<std::size_t>(0, row.members - 1)(engine);
  const double* outputs = row.of(member);
  const std::size_t count = row.head.targets;
  if (row.head.kind == INGOT_HEAD_CONCENTRATION) {
    for (std::size_t k = 0; k < count; ++k)
      targets[k] = detail::draw_log_gamma(outputs[0] * (row.black_box[k] + detail::dirichlet_floor), engine);
    detail::softmax(targets.data(), 1, targets.data(), count);
  } else if (is_mixture(row.head)) {
    std::size_t component = 0;
    double left = detail::draw_uniform(engine);
    while (component + 1 < row.head.components && left >= outputs[component]) left -= outputs[component++];
    for (std::size_t k = 0; k < count; ++k)
      detail::visit_component(row, member, component, k, detail::draw_into(targets[k], engine));
  } else {
    for (std::size_t k = 0; k < count; ++k)
      detail::visit_pieces(row, member, k, detail::draw_into(targets[k], engine));
  }
}

}  // namespace ingot
