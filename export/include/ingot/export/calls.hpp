// The bodies of an exported model's C functions. They allocate nothing, throw nothing and start no threads.
#pragma once

#include <cstdint>
#include <ingot/export/description.hpp>
#include <ingot/scale_gradient.hpp>
#include <ingot/uncertainty/prediction.hpp>
#include <limits>

namespace ingot::exported {

/// One call, in the caller's workspace. Each function returns null, or else what went wrong; the results
/// then cannot be taken for answers.
template <const description& Model>
class call {
 public:
  /// `chosen` is null on a CPU that runs none of the kernels, and `refusal` says so.
  call(const kernels* chosen, const char* refusal, void* workspace) noexcept
      : chosen_(chosen),
        refusal_(refusal),
        memory_(static_cast<char*>(workspace) +
                -reinterpret_cast<std::uintptr_t>(workspace) % INGOT_ALIGNMENT) {}

  template <class Real>
  const char* predict(const Real* inputs, std::size_t rows, Real* outputs) const noexcept {
    if (chosen_ == nullptr) return refuse(outputs, rows * out);
    for_each_row(inputs, rows,
                 [&](std::size_t row, std::size_t slot) { deliver(slot, outputs + row * out); });
    return nullptr;
  }

  /// `Interval` has the members of a `prediction_interval`.
  template <class Real, class Interval>
  const char* intervals(const Real* inputs, const Real* black_box, std::size_t rows, double level,
                        Interval* results) const noexcept {
    if (const char* fault = chosen_ == nullptr ? refusal_ : fault_in(level)) {
      for (std::size_t i = 0; i < rows * Model.head.targets; ++i) results[i] = {-unbounded, unbounded, 0};
      return fault;
    }
    auto *values = part<double>(layout.results), *boxed = part<double>(layout.black_box);
    const row_outputs outputs{.head = Model.head,
                              .values = values,
                              .black_box = Model.black_box_size == 0 ? nullptr : boxed,
                              .noise = Model.calibration.noise};
    for_each_row(inputs, rows, [&](std::size_t row, std::size_t slot) {
      deliver(slot, values);
      for (std::size_t i = 0; i != Model.black_box_size; ++i) boxed[i] = *black_box++;
      const bool in_range = is_in_range(Model.ranges, inputs + row * in, in);
      for (std::size_t target = 0; target < Model.head.targets; ++target) {
        const prediction_interval found = conformal_interval(outputs, Model.calibration, level, target);
        *results++ = {found.low, found.high, in_range};
      }
    });
    return nullptr;
  }

  template <class Real, class Interval>
  const char* intervals(const Real* inputs, std::size_t rows, double level,
                        Interval* results) const noexcept {
    return intervals<Real>(inputs, nullptr, rows, level, results);
  }

  template <class Real>
  const char* jacobian(const Real* input, Real* outputs, Real* slopes) const noexcept {
    if (chosen_ == nullptr) {
      refuse(outputs, out);
      return refuse(slopes, out * in);
    }
    const unit own = *part<unit>(layout.units) = scale_inputs(Model.scaling, input, scaled_inputs(), in);
    if (Model.calibration.changes_probabilities())
      run(chosen_->predict, 1);  // the cotangents need the logits
    for (std::size_t first = 0; first < out; first += Model.jacobian_rows) {
      const std::size_t count = at_most(Model.jacobian_rows, out - first);
      for (std::size_t slot = 0; slot < count; ++slot) {
        float* cotangent = part<float>(layout.cotangents) + slot * out;
        scale_cotangent(Model.scaling, own, choose_output(first + slot), cotangent, out);
        if (Model.calibration.changes_probabilities())
          pull_back_calibration(Model.calibration, scaled_outputs(), cotangent, part<float>(layout.weighted),
                                out);
      }
      run(chosen_->jacobian, count);
      for (std::size_t slot = 0; slot < count; ++slot) {
        const float* gradient = part<float>(layout.gradients) + slot * in;
        const scaled_row row{own, scaled_inputs(), scaled_outputs(), gradient, in, out};
        unscale_gradient(Model.scaling, row, choose_output(first + slot), slopes + (first + slot) * in);
      }
    }
    deliver(0, outputs);
    return nullptr;
  }

 private:
  static constexpr std::size_t in = Model.input_size, out = Model.output_size;
  static constexpr workspace_layout layout = layout_of(Model);

  static std::size_t at_most(std::size_t limit, std::size_t count) { return count < limit ? count : limit; }

  static const char* fault_in(double level) {
    if (!(level > 0 && level < 1)) return "an interval's level lies between 0 and 1, such as 0.9";
    if (conformal_score(Model.calibration, level) != nullptr) return nullptr;
    return "the weights were calibrated on too few rows for this level, which needs level / (1 - level) of "
           "them";
  }

  template <class Element>
  Element* part(std::size_t offset) const {
    return reinterpret_cast<Element*>(memory_ + offset);
  }
  float* scaled_inputs() const { return part<float>(layout.inputs); }
  float* scaled_outputs() const { return part<float>(layout.outputs); }

  template <class Real>
  const char* refuse(Real* results, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) results[i] = std::numeric_limits<Real>::quiet_NaN();
    return refusal_;
  }

  void run(void (*kernel)(const ingot_call*), std::size_t rows) const {
    ingot_call arguments{};
    arguments.rows = rows;
    arguments.prepared = reinterpret_cast<const float*>(chosen_->weights);
    arguments.input = scaled_inputs();
    arguments.output = scaled_outputs();
    arguments.cotangent = part<float>(layout.cotangents);
    arguments.gradient = part<float>(layout.gradients);
    arguments.workspace = memory_;
    kernel(&arguments);
  }

  /// Predicts a tile at a time, and calls `visit(row, slot)` while the row's outputs are in that slot.
  template <class Real, class Visit>
  void for_each_row(const Real* inputs, std::size_t rows, Visit visit) const {
    for (std::size_t first = 0; first < rows; first += Model.rows) {
      const std::size_t count = at_most(Model.rows, rows - first);
      for (std::size_t slot = 0; slot < count; ++slot)
        part<unit>(layout.units)[slot] =
            scale_inputs(Model.scaling, inputs + (first + slot) * in, scaled_inputs() + slot * in, in);
      run(chosen_->predict, count);
      for (std::size_t slot = 0; slot < count; ++slot) visit(first + slot, slot);
    }
  }

  template <class Real>
  void deliver(std::size_t slot, Real* outputs) const {
    const float* scaled = scaled_outputs() + slot * out;
    if (Model.calibration.changes_probabilities())
      calibrate_logits(Model.calibration, scaled, outputs, out);
    else
      unscale_outputs(Model.scaling, part<unit>(layout.units)[slot], scaled, outputs, out);
  }

  /// A cotangent of 1 for that output and 0 for the others.
  const float* choose_output(std::size_t output) const {
    auto* chosen = part<float>(layout.chosen);
    for (std::size_t i = 0; i < out; ++i) chosen[i] = i == output ? 1 : 0;
    return chosen;
  }

  const kernels* chosen_;
  const char* refusal_;
  char* memory_;
};

}  // namespace ingot::exported
