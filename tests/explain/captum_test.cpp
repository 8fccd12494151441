#include <algorithm>

#include "explain/shares.hpp"

namespace ingot::test {
namespace {

using extents = std::vector<std::size_t>;

void check_agrees(const any_network& network, const std::string& name, const explain_options& options) {
  const double tolerance = network.table().input.rank == 1 ? 1e-5 : 1e-4;
  const attribution shares = explainer(network).explain(recorded(network, "input"), options);
  CAPTURE(network.table().name, name);
  CHECK(distance(shares.values, recorded(network, name)) < tolerance);
  const values results = (options.probability ? predict : logits)(network, recorded(network, "input"));
  CHECK(distance({shares.value}, {results[shares.explained.index]}) < tolerance);
}

void check_common_methods(const any_network& whole, const extents& window, const extents& stride) {
  const without_shortcuts plain(whole);
  const values baseline = recorded(whole, "baseline");
  for (const any_network& network : {whole, plain.network()}) {
    check_agrees(network, "ig", {.steps = 50});
    check_agrees(network, "ig from baseline", {.index = 1, .baseline = baseline, .steps = 7});
    check_agrees(network, "saliency", {.method = saliency});
    check_agrees(network, "gradient-x-input", {.method = gradient_x_input});
    check_agrees(network, "occlusion", {.method = occlusion, .window = window, .stride = stride});
    check_agrees(network, "occlusion from baseline",
                 {.method = occlusion, .index = 1, .baseline = baseline, .window = window, .stride = stride});
  }
}

TEST_CASE("a dense network's attributions are Captum's") {
  const any_network network = twin<tabular>();
  check_common_methods(network, {3}, {2});
  check_agrees(network, "ig of probability", {.probability = true, .steps = 50});
  check_agrees(network, "deeplift", {.method = deeplift});
  check_agrees(network, "deeplift from baseline",
               {.method = deeplift, .index = 1, .baseline = recorded(network, "baseline")});
}

TEST_CASE("an image's attributions are Captum's") {
  const any_network network = twin<cnn>();
  REQUIRE(network.table().revise.run != nullptr);
  check_common_methods(network, {1, 5, 4}, {1, 3, 3});
  check_agrees(network, "ig of probability", {.probability = true, .steps = 50});
  check_agrees(network, "cam", {.method = cam});
  check_agrees(network, "grad-cam", {.method = grad_cam});

  explainer explains(network);
  CHECK(explains.explain(recorded(network, "input"), {.method = cam}).shape == extents{16, 20});
  CHECK(explains.explain(recorded(network, "input")).shape == extents{2, 16, 20});
}

TEST_CASE("a series' attributions are Captum's") {
  const any_network network = twin<series>();
  check_common_methods(network, {2, 7}, {2, 4});
  check_agrees(network, "grad-cam", {.method = grad_cam});
}

TEST_CASE("sampled Shapley values converge to the exact ones, as their standard errors say") {
  const any_network network = twin<tabular>();
  const values row = recorded(network, "input"), exact = recorded(network, "shapley");
  explainer explains(network);
  CHECK(distance(explains.explain(row, {.method = shapley, .samples = 20'000}).values, exact) < 5e-3);

  constexpr std::size_t seeds = 200;
  double squares = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const attribution shares = explains.explain(row, {.method = shapley, .seed = seed});
    for (std::size_t i = 0; i < exact.size(); ++i)
      squares += std::pow((shares.values[i] - exact[i]) / shares.standard_errors[i], 2);
  }
  CHECK(std::abs(squares / static_cast<double>(seeds * exact.size()) - 1) < 0.2);
}

TEST_CASE("Shapley values of an image's tiles do not depend on the incremental kernel") {
  const any_network network = twin<cnn>();
  const values row = recorded(network, "input");
  const explain_options options{.method = shapley, .samples = 37, .window = {2, 5, 6}};
  CHECK(distance(explainer(network).explain(row, options).values,
                 explainer(without_shortcuts(network).network()).explain(row, options).values) < 1e-4);
}

TEST_CASE("the memory of Integrated Gradients does not grow with its steps") {
  for (const any_network& network : {twin<tabular>(), twin<cnn>()}) {
    const auto bytes = network.table().path_gradient.workspace_size;
    CHECK(bytes(10'000, 2) == bytes(200, 2));
  }
}

TEST_CASE("GradientSHAP converges to the mean of Integrated Gradients over its baselines") {
  const any_network network = twin<tabular>();
  const values row = recorded(network, "input"), other = recorded(network, "baseline");
  explainer explains(network);
  values both = other, expected = explains.explain(row, {.steps = 2000}).values;
  both.resize(2 * row.size());
  std::ranges::transform(expected, explains.explain(row, {.baseline = other, .steps = 2000}).values,
                         expected.begin(), [](double a, double b) { return (a + b) / 2; });
  CHECK(
      distance(explains.explain(row, {.method = gradient_shap, .baseline = both, .samples = 200'000}).values,
               expected) < 1e-2);
}

TEST_CASE("many rows, on any number of threads, get what each gets alone") {
  for (const any_network& network : {twin<tabular>(), twin<cnn>()}) {
    const std::size_t size = network.table().input.size, count = size < 10 ? 300 : 9;
    values rows(count * size);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = std::sin(0.37 * static_cast<double>(i * i));
    explainer alone(network, 1), together(network, 2);
    for (const attribution_method method :
         {ig, occlusion, saliency, gradient_x_input, gradient_shap, deeplift, shapley}) {
      const auto all =
          together.explain_rows(make_samples(std::span<const double>(rows), {size}), {.method = method});
      REQUIRE(all.size() == count);
      for (const std::size_t row : {std::size_t{0}, count / 2, count - 1}) {
        const attribution one = alone.explain(std::span(rows).subspan(row * size, size), {.method = method});
        CAPTURE(size, method, row);
        CHECK(all[row].explained.index == one.explained.index);
        CHECK(distance(all[row].values, one.values) < 1e-4);
      }
    }
  }
}

}  // namespace
}  // namespace ingot::test
