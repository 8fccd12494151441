// Runs the weights that export.py saved, and compares the logits and input gradients with PyTorch's.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ingot/plot/figure.hpp>
#include <ingot/runtime.hpp>
#include <vector>

#include "models.kernels.hpp"

namespace plot = nn::plot;

namespace {

bool matches(const char* name, const nn::samples& ours, const nn::samples& theirs) {
  constexpr double tolerance = 1e-4;
  double difference = 0, largest = 0;
  bool finite = true;
  for (std::size_t i = 0; i < theirs.values.size(); ++i) {
    difference = std::max<double>(difference, std::abs(ours.values[i] - theirs.values[i]));
    largest = std::max<double>(largest, std::abs(theirs.values[i]));
    finite = finite && std::isfinite(ours.values[i]);
  }
  std::printf("%-9s differ from PyTorch's by %.1e (at most %.0e)\n", name, difference / largest, tolerance);
  return finite && difference <= tolerance * largest;
}

}  // namespace

int main() try {
  nn::network<waveforms> net(EXAMPLE_FOLDER "/waveforms.safetensors");
  const nn::samples waves = nn::read_array(EXAMPLE_FOLDER "/waves.npy");
  const nn::samples their_logits = nn::read_array(EXAMPLE_FOLDER "/logits.npy");
  const nn::samples their_gradients = nn::read_array(EXAMPLE_FOLDER "/gradients.npy");

  const std::vector<const char*> names{"sine", "square", "sawtooth"};
  plot::panel shapes{.title = "Three waves", .x = {"sample"}, .y = {"value"}};
  std::printf("wave       sine  square  sawtooth\n");
  for (std::size_t row = 0; row < names.size(); ++row) {
    const auto [sine, square, sawtooth] = net(waves.row(row));
    std::printf("%-9s %5.3f %7.3f %9.3f\n", names[row], sine, square, sawtooth);
    shapes.marks.emplace_back(plot::line{.y = waves.row(row), .label = names[row], .markers = true});
  }

  std::vector<float> of_sine, logits(3 * waves.rows()), slopes(waves.values.size());
  for (std::size_t row = 0; row < waves.rows(); ++row) of_sine.insert(of_sine.end(), {1, 0, 0});
  nn::differentiator(net).of_logits(waves.values, of_sine, logits, slopes);
  const nn::samples gradients = nn::make_samples(slopes, waves.shape);

  std::printf("\nOn %zu waves, relative to the largest value:\n", waves.rows());
  const bool same_logits = matches("logits", nn::encode(net, waves, "logits"), their_logits);
  const bool same_gradients = matches("gradients", gradients, their_gradients);

  const plot::panel both{
      .title = "The sine's logit, differentiated at the first wave",
      .x = {"sample"},
      .y = {"gradient"},
      .marks = {plot::line{.y = their_gradients.row(0), .label = "PyTorch", .markers = true},
                plot::line{.y = gradients.row(0), .label = "Ingot", .dashed = true}}};
  plot::save("from_pytorch.png", {.panels = {shapes, both}});
  std::printf("\nWrote from_pytorch.png.\n");
  return same_logits && same_gradients ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
