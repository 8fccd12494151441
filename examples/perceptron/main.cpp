// What one neuron can compute, what takes a hidden layer, and the activations in between.
#include <array>
#include <cmath>
#include <cstdio>
#include <ingot/plot/network.hpp>
#include <ingot/runtime.hpp>
#include <numbers>
#include <string>
#include <vector>

#include "models.kernels.hpp"

namespace plot = nn::plot;

namespace {

using values = std::vector<double>;

bool computes(const char* name, const nn::any_network& net, const nn::samples& inputs, const values& truth) {
  const values outputs = nn::predict(net, inputs).column(0);
  bool right = true;
  std::printf("%-16s", name);
  for (std::size_t row = 0; row < truth.size(); ++row) {
    std::printf("  %.2f (%.0f)", outputs[row], truth[row]);
    right = right && std::round(outputs[row]) == truth[row];
  }
  std::printf("\n");
  return right;
}

bool set_gates_by_hand(const nn::samples& pairs) {
  nn::network<gate> both, either;
  both.set("0.weight", {1, 1});
  both.set("0.bias", {-1.5});
  either.set("0.weight", {1, 1});
  either.set("0.bias", {-0.5});
  nn::network<inverter> opposite;
  opposite.set("0.weight", {-1});
  opposite.set("0.bias", {0.5});
  return computes("AND", both, pairs, {0, 0, 0, 1}) && computes("OR", either, pairs, {0, 1, 1, 1}) &&
         computes("NOT", opposite, nn::make_samples(values{0, 1}, {1}), {1, 0});
}

bool learn_xor(const nn::samples& pairs) {
  const values truth{0, 1, 1, 0};
  const nn::dataset data{.inputs = pairs, .targets = nn::make_samples(truth, {1})};
  const nn::fit_options descent{
      .epochs = 3000, .batch = 2, .optimizer = nn::sgd, .rate = 0.2, .scale = nn::scale_method::none};
  nn::network<one_layer> shallow;
  nn::network<two_layers> deep;
  const nn::fit_report failed = nn::fit(shallow, data, descent), learned = nn::fit(deep, data, descent);
  const bool shallow_fails = !computes("XOR, one layer", shallow, pairs, truth);
  const bool deep_learns = computes("XOR, two layers", deep, pairs, truth);
  std::printf("\nOne layer ends at a loss of %.3f (guessing gives log 2 = 0.693), two layers at %.3f.\n",
              failed.kept.training_loss, learned.kept.training_loss);

  const plot::panel losses{
      .title = "Loss",
      .x = {"epoch"},
      .y = {.label = "binary cross-entropy", .log = true},
      .marks = {plot::loss_curve(failed, "one layer"), plot::loss_curve(learned, "two layers")}};
  plot::save("perceptron_xor.png",
             {.panels = {plot::decision_boundary(shallow, data, {"false", "true"}),
                         plot::decision_boundary(deep, data, {"false", "true"}), losses}});
  return shallow_fails && deep_learns && std::abs(failed.kept.training_loss - std::numbers::ln2) < 0.05;
}

/// In the order of the model's outputs.
std::array<double, 5> derivatives_by_hand(double x) {
  const double logistic = 1 / (1 + std::exp(-x));
  return {0, logistic * (1 - logistic), (1 - std::pow(std::tanh(x), 2)) / 2, x > 0 ? 1.0 : 0.0,
          logistic * (1 + x * (1 - logistic))};
}

bool draw_activations() {
  const std::array<std::string, 5> names{"step", "logistic", "(1 + tanh x) / 2", "ReLU", "Swish"};
  nn::differentiator gradients{nn::network<activations>()};
  plot::figure picture{.panel_width = 400, .panel_height = 320};
  double worst = 0;
  for (std::size_t which = 0; which < names.size(); ++which) {
    plot::line function{.label = "function"}, derivative{.label = "generated derivative", .dashed = true};
    std::array<double, 5> chosen{}, outputs{};
    chosen[which] = 1;
    for (int step = -400; step <= 400; ++step) {
      std::array<double, 1> x{step / 100.0}, slope{};
      gradients.of_outputs(x, chosen, outputs, slope);
      worst = std::max(worst, std::abs(slope[0] - derivatives_by_hand(x[0])[which]));
      function.x.push_back(x[0]);
      function.y.push_back(outputs[which]);
      derivative.y.push_back(slope[0]);
    }
    derivative.x = function.x;
    picture.panels.push_back(
        {.title = names[which], .x = {"x"}, .y = {"value"}, .marks = {function, derivative}});
  }
  plot::save("perceptron_activations.png", picture);
  std::printf("The generated derivatives are within %.1e of those worked by hand.\n", worst);
  return worst < 1e-6;
}

}  // namespace

int main() try {
  const nn::samples pairs = nn::make_samples(values{0, 0, 0, 1, 1, 0, 1, 1}, {2});
  std::printf("Outputs (and the truth) for 00, 01, 10 and 11, or for 0 and 1:\n");
  const bool gates = set_gates_by_hand(pairs), learned = learn_xor(pairs), derived = draw_activations();
  std::printf("Wrote perceptron_xor.png and perceptron_activations.png.\n");
  return gates && learned && derived ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
