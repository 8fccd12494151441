#include "explain/request.hpp"

#include <algorithm>
#include <cmath>

#include "data/finite.hpp"
#include "data/messages.hpp"
#include "network/kernel_calls.hpp"
#include "network/layout.hpp"

namespace ingot::internal {
namespace {

using enum attribution_method;

constexpr std::size_t most_steps = 10'000, most_samples = 1'000'000;

bool is_among(attribution_method method, std::initializer_list<attribution_method> methods) {
  return std::ranges::count(methods, method) != 0;
}

std::string_view name_of(attribution_method method) { return method_names[static_cast<std::size_t>(method)]; }

bool takes_baseline(attribution_method method) {
  return !is_among(method, {cam, grad_cam, saliency, permutation});
}

void check_count(std::size_t count, std::string_view what, std::size_t fewest, std::size_t most) {
  if (count < fewest || count > most)
    io::refuse("the {} must be from {} to {}, not {}", what, fewest, most, count);
}

void check_options(const explain_options& given) {
  const attribution_method method = given.method;
  const auto allow = [&](bool is_given, std::string_view option, bool is_used) {
    if (is_given && !is_used) io::refuse("the method {} takes no {}", name_of(method), option);
  };
  allow(!given.baseline.empty(), "baseline", takes_baseline(method));
  allow(given.steps.has_value(), "steps", method == ig);
  allow(given.samples.has_value(), "samples", is_among(method, {gradient_shap, shapley, permutation}));
  allow(!given.window.empty(), "window", is_among(method, {occlusion, shapley, permutation}));
  allow(!given.stride.empty(), "stride", method == occlusion);
  allow(given.smooth.has_value(), "smoothing, which is for gradient methods", uses_gradients(method));
  allow(given.probability, "probability: it explains the logit",
        !is_among(method, {cam, grad_cam, deeplift}));

  if (given.steps) check_count(*given.steps, "steps", 1, most_steps);
  // A standard error takes two.
  if (given.samples) check_count(*given.samples, "samples", method == gradient_shap ? 1 : 2, most_samples);
  if (!given.smooth) return;
  check_count(given.smooth->copies, "noisy copies", 1, most_samples);
  if (const double noise = given.smooth->noise.value_or(0); !std::isfinite(noise) || noise < 0)
    io::refuse("the noise is a deviation, so it cannot be {}", noise);
}

void check_output(const ingot_table& table, const explain_options& given) {
  if (given.probability && !has_logits(table))
    io::refuse("{} does not end in softmax or sigmoid, so it has no probability to explain", table.name);
  if (!given.index || *given.index < table.output.size) return;
  if (table.output.size == 1)
    io::refuse("the index {} is out of range: {} has one output, numbered 0", *given.index, table.name);
  io::refuse("the index {} is out of range: the {} of {} are numbered 0 to {}", *given.index,
             is_classifier(table) ? "classes" : "outputs", table.name, table.output.size - 1);
}

void check_has_maps(const ingot_table& table, attribution_method method) {
  if (table.class_map.run == nullptr)
    io::refuse("{} needs convolutions followed by a vector of outputs, which {} does not have: try ig",
               name_of(method), table.name);
  if (method == cam && table.pools_maps == 0)
    io::refuse(
        "cam needs a network that ends in global_avg_pool and one dense layer, and {} does not: use grad-cam",
        table.name);
  const std::size_t axes = table.maps.rank - 1;
  if (axes > 2 || (table.input.rank != axes && table.input.rank != axes + 1))
    io::refuse("maps of the shape {} cannot be laid over an input of the shape {}: try ig",
               shape_text(extents_of(table.maps)), shape_text(extents_of(table.input)));
}

void check_model(const ingot_table& table, attribution_method method, quantity explained) {
  if (is_among(method, {cam, grad_cam, deeplift})) require_kernel(table, table.path_gradient, "explain");
  require_kernel(table, table.predict, "predict");
  if (uses_gradients(method)) require_kernel(table, table.input_gradient, "gradient");
  if (method == deeplift && table.deeplift.run == nullptr)
    io::refuse(
        "deeplift has no rule for layer_norm, or for any layer that mixes values nonlinearly, and {} has "
        "one: "
        "try ig",
        table.name);
  if (method != cam && method != grad_cam) return;
  check_has_maps(table, method);
  if (explained.of == quantity::kind::mixture_mean)
    io::refuse("{} cannot explain a mixture's mean: give the index of one output", name_of(method));
}

window_grid windows_for(const any_network& network, const explain_options& given) {
  const bool slides = given.method == occlusion;
  std::vector<std::size_t> sizes = given.window, strides = given.stride;
  if (sizes.empty()) sizes = window_grid::default_sizes(network.table().input, slides ? 15 : 8);
  if (!slides) return {network, sizes, sizes};
  if (strides.empty())
    for (const std::size_t size : sizes) strides.push_back(given.window.empty() ? (size + 1) / 2 : 1);
  return {network, sizes, strides};
}

std::size_t default_samples(const ingot_table& table, attribution_method method) {
  if (method == shapley) return table.input.rank == 1 ? 100 : 10;
  return method == gradient_shap ? 50 : 5;
}

}  // namespace

bool uses_gradients(attribution_method method) {
  return is_among(method, {ig, saliency, gradient_x_input, gradient_shap, deeplift});
}

bool is_complete(attribution_method method) { return is_among(method, {ig, deeplift, shapley}); }

std::vector<float> scaled_baseline(const any_network& network, std::span<const double> given,
                                   std::size_t most_rows) {
  const ingot_shape& input = network.table().input;
  if (given.empty()) return std::vector<float>(input.size);
  const std::vector<double> everywhere(given.size() == 1 ? input.size : 0, given[0]);
  if (given.size() == 1) given = everywhere;
  if (given.size() % input.size != 0)
    io::refuse("the baseline has {} values, but the input's shape is {}", given.size(),
               shape_text(extents_of(input)));
  if (given.size() / input.size > most_rows)
    io::refuse("the baseline has {} rows of the input's shape, {}; only gradient-shap takes several",
               given.size() / input.size, shape_text(extents_of(input)));
  std::vector<float> scaled(given.size());
  for (std::size_t first = 0; first < given.size(); first += input.size)
    scale_inputs(network.scaling(), &given[first], &scaled[first], input.size);
  if (!all_finite(scaled)) io::refuse("the baseline has a value that is missing or not finite");
  return scaled;
}

request::request(const any_network& network, const explain_options& given)
    : options(given),
      wanted(network, given),
      samples(given.samples.value_or(default_samples(network.table(), given.method))) {
  check_options(given);
  check_output(network.table(), given);
  check_model(network.table(), given.method, wanted.fixed);
  takes_one_pass = is_among(given.method, {saliency, gradient_x_input}) && !given.smooth &&
                   !given.probability && !wanted.is_largest;
  if (takes_baseline(given.method))
    baseline = scaled_baseline(network, given.baseline, given.method == gradient_shap ? SIZE_MAX : 1);
  if (is_among(given.method, {occlusion, shapley, permutation})) windows = windows_for(network, given);
}

}  // namespace ingot::internal
