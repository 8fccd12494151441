// The optimisers of `ingot_update`, each one pass over the flat vectors.
#pragma once

#include <ingot/table.h>

#include <ingot/kernels/denormals.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// Moves each parameter by -rate times `direction(offset, gradient)`.
template <class Direction>
INGOT_INLINE bool descend(const ingot_update& step, Direction direction) {
  vec poison = splat(0);  // x - x is NaN unless x is finite
  for (std::size_t at = 0; at < step.count; at += lanes) {
    const vec old = load(step.parameters + at);
    const vec gradient =
        splat(step.gradient_scale) * load(step.gradient + at) + splat(step.weight_decay) * old;
    const vec next = splat(step.shrink) * old - splat(step.rate) * direction(at, gradient);
    store(step.parameters + at, next);
    poison |= next - next;  // NOLINT(misc-redundant-expression)
  }
  return none(isnan(poison));
}

inline int update(const ingot_update* request) {
  const flush_denormals mode;
  const ingot_update step = *request;  // a copy, which stores cannot alias
  const auto save = [](float* to, vec x) {
    store(to, x);
    return x;
  };
  if (step.rule == INGOT_ADAM) {
    const vec first_rate = splat(static_cast<float>(1 - step.beta1));
    const vec second_rate = splat(static_cast<float>(1 - step.beta2));
    return descend(step, [&](std::size_t at, vec g) {
      const vec first = load(step.first + at);
      const vec second = load(step.second + at);
      const vec spread = sqrt(save(step.second + at, second + second_rate * (g * g - second)));
      return save(step.first + at, first + first_rate * (g - first)) /
             (spread * splat(step.second_scale) + splat(step.epsilon));
    });
  }
  if (step.rule == INGOT_ADAGRAD) {
    return descend(step, [&](std::size_t at, vec g) {
      return g / (sqrt(save(step.second + at, load(step.second + at) + g * g)) + splat(step.epsilon));
    });
  }
  const vec momentum = splat(static_cast<float>(step.beta1));
  return descend(step, [&](std::size_t at, vec g) {
    return step.first == nullptr ? g : save(step.first + at, momentum * load(step.first + at) + g);
  });
}

/// Short runs are summed in float and their totals in double.
inline double squared_norm(const float* values, std::size_t count) {
  const flush_denormals mode;
  double total = 0;
  for (std::size_t at = 0; at < count;) {
    vec run = splat(0);
    for (int i = 0; i < 32 && at < count; ++i, at += lanes) run += load(values + at) * load(values + at);
    total += reduce_add(run);
  }
  return total;
}

}  // namespace ingot::kernels::INGOT_TARGET
