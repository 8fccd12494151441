// What exported code knows of its model, all of it at compile time.
#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <ingot/scale_row.hpp>
#include <ingot/uncertainty/calibrate_row.hpp>

namespace ingot::exported {

/// One instruction set's code and weights. With a calibration that changes probabilities, both kernels stop
/// at the logits.
struct kernels {
  const char* instruction_set;
  const char32_t* weights;  ///< the bits of floats, which the kernels read as `prepared`
  void (*predict)(const ingot_call*);
  void (*jacobian)(const ingot_call*);  ///< as the table's; null unless it was asked for
};

struct description {
  std::size_t input_size = 0, output_size = 0, black_box_size = 0;
  std::size_t rows = 1;           ///< the most in a call of `predict`
  std::size_t jacobian_rows = 0;  ///< likewise
  std::size_t kernel_bytes = 0;   ///< of the workspace that either call needs
  ingot_head head{};
  scaling_view scaling{};
  calibration_view calibration{};
  range_view ranges{};
};

/// Where each part of a workspace starts, in bytes from its first aligned address. The kernels' is at 0.
struct workspace_layout {
  std::size_t inputs, outputs, units;                   // of a call's rows, as the network sees them
  std::size_t results, black_box;                       // of one row, in double
  std::size_t cotangents, gradients, chosen, weighted;  // for a Jacobian
  std::size_t bytes;                                    ///< with room to align
};

constexpr workspace_layout layout_of(const description& model) {
  std::size_t end = 0;
  const auto take = [&](std::size_t bytes) {
    const std::size_t start = end;
    end += (bytes + INGOT_ALIGNMENT - 1) / INGOT_ALIGNMENT * INGOT_ALIGNMENT;
    return start;
  };
  const std::size_t input = model.input_size * sizeof(float), output = model.output_size * sizeof(float);
  take(model.kernel_bytes);
  return {.inputs = take(model.rows * input),
          .outputs = take(model.rows * output),
          .units = take(model.rows * sizeof(unit)),
          .results = take(model.output_size * sizeof(double)),
          .black_box = take(model.black_box_size * sizeof(double)),
          .cotangents = take(model.jacobian_rows * output),
          .gradients = take(model.jacobian_rows * input),
          .chosen = take(output),
          .weighted = take(output),
          .bytes = end + INGOT_ALIGNMENT};
}

}  // namespace ingot::exported
