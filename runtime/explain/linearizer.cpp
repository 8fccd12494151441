#include <algorithm>
#include <ingot/explain/linearizer.hpp>

#include "network/kernel_calls.hpp"
#include "network/scaler.hpp"

namespace ingot {

using namespace internal;

namespace {

/// The kernel's cotangents are a square matrix.
constexpr std::size_t most_outputs_at_once = 1024;
constexpr std::size_t most_copies = 16;

}  // namespace

linearizer::linearizer(any_network network) : network_(std::move(network)) {
  const ingot_table& table = network_.table();
  const scaling_view& units = network_.scaling();
  const std::size_t in = table.input.size, out = table.output.size;
  if (table.jacobian.run == nullptr || units.by_row != scale_method::none || out > most_outputs_at_once ||
      network_.metadata().calibration.view().changes_probabilities()) {
    const std::size_t count = std::min(out, most_copies);
    const std::vector<double> like_inputs(count * in), like_outputs(count * out);
    copies_ = {differentiator(network_, 1), like_inputs, like_outputs, like_outputs, like_inputs};
    return;
  }

  prepared_ = prepare(table.for_gradients, network_.parameters().flat.data(), 1);
  scratch_ = buffer::of_bytes(workspace_bytes(table.jacobian, out, 1));
  input_ = buffer(in);
  outputs_ = buffer(out);
  gradients_ = buffer(out * in);
  cotangents_ = buffer(out * out);
  for (std::size_t i = 0; i < out; ++i)
    cotangents_.data()[i * out + i] = static_cast<float>(unit_at(units.outputs, i, out).spread);
  call_.rows = out;
  call_.parameters = network_.parameters().flat.data();
}

template <class Real>
void linearizer::run(std::span<const Real> row, std::span<Real> outputs, std::span<Real> jacobian) {
  const ingot_table& table = network_.table();
  const std::size_t in = table.input.size, out = table.output.size;
  check_rows(row.size(), 1, in, "inputs");
  check_rows(outputs.size(), 1, out, "outputs");
  check_rows(jacobian.size(), out, in, "Jacobian's rows");
  if (copies_) return run_copies(row, outputs, jacobian);

  const scaling_view& units = network_.scaling();
  const unit own = scale_inputs(units, row.data(), input_.data(), in);
  call_.prepared = prepared_.data();
  call_.workspace = scratch_.data();
  call_.input = input_.data();
  call_.cotangent = cotangents_.data();
  call_.output = outputs_.data();
  call_.gradient = gradients_.data();
  table.jacobian.run(&call_);
  unscale_outputs(units, own, outputs_.data(), outputs.data(), out);
  const auto per_user_unit = [inverses = units.inputs.inverse_spreads](double slope, std::size_t channel) {
    return slope * inverses[channel];
  };
  for (std::size_t i = 0; i < out; ++i)
    detail::convert_channels(gradients_.data() + i * in, &jacobian[i * in], in, units.inputs.channels,
                             per_user_unit);
}

template <class Real>
void linearizer::run_copies(std::span<const Real> row, std::span<Real> outputs, std::span<Real> jacobian) {
  auto& [gradients_of, rows, cotangents, results, gradients] = *copies_;
  const std::size_t in = row.size(), out = outputs.size();
  for (std::size_t first = 0; first < out; first += most_copies) {
    const std::size_t count = std::min(most_copies, out - first);
    std::ranges::fill(cotangents, 0);
    for (std::size_t i = 0; i < count; ++i) {
      std::ranges::copy(row, &rows[i * in]);
      cotangents[i * out + first + i] = 1;
    }
    gradients_of.of_outputs(std::span(rows).first(count * in), std::span(cotangents).first(count * out),
                            std::span(results).first(count * out), std::span(gradients).first(count * in));
    std::copy_n(gradients.data(), count * in, &jacobian[first * in]);
  }
  std::copy_n(results.data(), out, outputs.data());
}

void linearizer::operator()(std::span<const float> row, std::span<float> outputs, std::span<float> jacobian) {
  run(row, outputs, jacobian);
}

void linearizer::operator()(std::span<const double> row, std::span<double> outputs,
                            std::span<double> jacobian) {
  run(row, outputs, jacobian);
}

}  // namespace ingot
