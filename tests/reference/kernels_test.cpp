// Compiled kernels, called through the runtime on PyTorch's own files, against PyTorch.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <ingot/differentiator.hpp>
#include <ingot/network.hpp>
#include <ingot/trainer.hpp>

#include "models.kernels.hpp"
#include "reference/recording.hpp"

namespace ingot::test {
namespace {

using floats = std::vector<float>;

std::vector<double> widen(std::span<const float> values) { return {values.begin(), values.end()}; }

floats given(const recording& truth, const std::string& name) {
  const auto found = truth.given.inputs.find(name);
  return found == truth.given.inputs.end() ? floats{} : floats(found->second.begin(), found->second.end());
}

ir::named_arrays predict(any_network& net, const recording& truth) {
  const floats input = given(truth, "input");
  const floats cotangent = given(truth, "cotangent");
  floats output(cotangent.size());
  floats gradient(input.size());
  ir::named_arrays results;
  net.predict(input, output);
  results["output"] = widen(output);
  net.predict_until("logits", input, output);
  results["logits"] = widen(output);

  differentiator slopes(net);
  slopes.of_outputs(input, cotangent, output, gradient);
  results["input_gradient"] = widen(gradient);
  slopes.of_logits(input, cotangent, output, gradient);
  results["logit_gradient"] = widen(gradient);
  return results;
}

/// A batch of one row has kernels of its own.
std::vector<double> predict_row_by_row(any_network& net, const floats& input) {
  const std::size_t inputs = net.table().input.size;
  const std::size_t outputs = net.table().output.size;
  floats output(input.size() / inputs * outputs);
  for (std::size_t row = 0; row * inputs < input.size(); ++row) {
    net.predict(std::span(input).subspan(row * inputs, inputs),
                std::span(output).subspan(row * outputs, outputs));
  }
  return widen(output);
}

float evaluate(const any_network& net, const minibatch& rows) {
  const ingot_kernel& kernel = net.table().evaluate;
  float loss = 0;
  ingot_call call{};
  call.rows = rows.inputs.size() / net.table().input.size;
  buffer scratch = buffer::of_bytes(kernel.workspace_size(call.rows, 1));
  call.parameters = net.parameters().flat.data();
  call.input = rows.inputs.data();
  call.target = rows.targets.data();
  call.black_box = rows.black_box.data();
  call.loss = &loss;
  call.workspace = scratch.data();
  kernel.run(&call);
  return loss;
}

ir::named_arrays train(any_network net, const recording& truth) {
  const floats input = given(truth, "input");
  const floats target = given(truth, "target");
  const floats black_box = given(truth, "black_box");
  const minibatch rows{input, target, black_box};
  ir::named_arrays results{{"evaluation_loss", {evaluate(net, rows)}}};

  trainer training(net);
  results["training_loss"] = {training.compute_gradients(rows)};
  // With the gradients in the parameters' place, `get` gives them in PyTorch's layout.
  std::ranges::copy(training.gradients(), training.parameters().begin());
  training.hand_back();
  for (const ingot_tensor& tensor : std::span(net.table().tensors, net.table().tensor_count)) {
    const std::string key = tensor.key;
    if (tensor.kind == INGOT_TRAINED) results["gradient/" + key] = widen(net.get(key));
    if (tensor.kind == INGOT_STATISTIC) results["statistics/" + key] = widen(net.get(key));
  }
  return results;
}

constexpr double dense_accuracy = 1e-5;
constexpr double convolutional_accuracy = 1e-4;

void check_network(any_network net, double tolerance = dense_accuracy) {
  CAPTURE(net.table().name);
  const recording truth(net.table().name);
  net.load(truth.weights);
  ir::named_arrays results = predict(net, truth);
  if (net.table().loss != nullptr) results.merge(train(net, truth));
  truth.check(results, tolerance);

  INFO("row by row");
  results["output"] = predict_row_by_row(net, given(truth, "input"));
  truth.check(results, tolerance);
}

template <const auto&... Models>
void check_models() {
  (check_network(network<Models>{}), ...);
}

}  // namespace

TEST_CASE("compiled layers give PyTorch's results") {
  using namespace reference;
  check_models<activations, inference_only, images, signals, pools>();
  // Its convolution has one bias, whose gradient cancels to a hundredth of its terms.
  check_network(network<fine_tuning>{}, convolutional_accuracy);
}

TEST_CASE("compiled heads and losses give PyTorch's results") {
  check_models<reference::mae, reference::huber, reference::binary, reference::normal, reference::beta_nll,
               reference::sigma, reference::mixture, reference::laplace, reference::wrapper,
               reference::quantiles, reference::dirichlet>();
}

}  // namespace ingot::test
