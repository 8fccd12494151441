// Times each attribution method on one thread, as lines of JSON. peer.py has the same workloads.
//   bench_explain [PATTERN OF WORKLOADS' NAMES]
#include <cstdio>
#include <ingot/runtime.hpp>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "models.kernels.hpp"
#include "small.kernels.hpp"
#include "stopwatch.hpp"

namespace {

using enum nn::attribution_method;

std::regex wanted("");

template <class Call>
void report(const std::string& workload, const char* peer, int rounds, Call call) {
  if (!std::regex_search(workload, wanted)) return;
  std::printf("{\"workload\": \"%s\", \"peer\": \"%s\", \"us\": %.3f}\n", workload.c_str(), peer,
              bench::best_microseconds(call, rounds));
  std::fflush(stdout);
}

std::vector<float> normal_values(std::size_t count) {
  std::mt19937 engine(0);  // NOLINT(bugprone-random-generator-seed): every run times the same work
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  for (float& value : values) value = normal(engine);
  return values;
}

/// For the methods that change a window at a time. Empty means a table's columns.
struct windows {
  std::vector<std::size_t> sliding{}, stride{}, tile{};
};

void time_rows(const std::string& name, const nn::any_network& net, std::size_t rows, const windows& parts) {
  const nn::dataset data = nn::make_dataset(rows, normal_values(rows * net.table().input.size));
  nn::explainer explainer(net, 1);
  const auto time = [&](const std::string& method, const nn::explain_options& options) {
    report(method + ", " + name, "ingot", 5, [&] { explainer.explain_rows(data.inputs, options); });
  };
  time("ig", {.steps = 50});
  time("occlusion", {.method = occlusion, .window = parts.sliding, .stride = parts.stride});
  if (net.table().input.rank > 1) {
    time("cam", {.method = cam});
    time("grad-cam", {.method = grad_cam});
  }
  time("saliency", {.method = saliency});
  time("gradient-x-input", {.method = gradient_x_input});
  time("gradient-shap", {.method = gradient_shap, .samples = 50});
  time("deeplift", {.method = deeplift});
  time("smoothed saliency", {.method = saliency, .smooth = nn::smoothing{.copies = 20}});
  time("shapley", {.method = shapley, .samples = 10, .window = parts.tile});
  report("permutation, " + name, "ingot", 5,
         [&] { explainer.permutation_importance(data, {.samples = 5, .window = parts.tile}); });
}

void time_jacobian() {
  nn::network<controller> net(0, 1);
  nn::linearizer linearize(net);
  const std::vector<float> row = normal_values(16);
  std::array<float, 4> outputs{};
  std::array<float, 64> jacobian{};
  const std::string workload = "value and Jacobian, one row of 16-64-64-4, beside a prediction";
  report(workload, "ingot", 40, [&] { linearize(row, outputs, jacobian); });
  report(workload, "a prediction", 40, [&] {
    outputs = net(row);
    bench::conceal(outputs);
  });
}

void time_resnet() {
  nn::network<resnet18> net(0, 1);
  nn::explainer explainer(net, 1);
  const std::vector<float> image = normal_values(net.input_size);
  const auto time = [&](const std::string& workload, int rounds, const nn::explain_options& options) {
    report(workload, "ingot", rounds, [&] { explainer.explain(image, options); });
  };
  time("ig, ResNet-18", 2, {.steps = 50});
  time("occlusion15, ResNet-18", 0, {.method = occlusion, .window = {3, 15, 15}, .stride = {3, 8, 8}});
  time("occlusion65, ResNet-18", 0, {.method = occlusion, .window = {3, 65, 65}, .stride = {3, 8, 8}});
  time("cam, ResNet-18", 40, {.method = cam});
  time("cam, ResNet-18, beside a prediction", 40, {.method = cam});
  report("cam, ResNet-18, beside a prediction", "a prediction", 40, [&] { net(image); });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) wanted = argv[1];
  time_rows("1,000 rows of 16-64-64-1", nn::network<regressor>(), 1000, {});
  time_rows("32 images of a small CNN", nn::network<small_cnn>(), 32,
            {.sliding = {1, 4, 4}, .stride = {1, 2, 2}, .tile = {1, 7, 7}});
  time_jacobian();
  time_resnet();
}
