// Writes weights for models.hpp into the current folder, with every kind of scaling and calibration.
#include <cmath>
#include <fstream>
#include <ingot/runtime.hpp>

#include "models.kernels.hpp"

namespace {

/// Targets that a network with random weights knows nothing of still calibrate it.
nn::calibration calibration_for(std::size_t targets) {
  nn::calibration made{.rows = 19, .score_count = 19};
  for (std::size_t i = 0; i < targets * made.rows; ++i)
    made.scores.push_back(0.1 * static_cast<double>(i + 1));
  return made;
}

void write_spread() {
  nn::network<spread> net(1);
  net.set_metadata(
      {.scaling = {.inputs = {{1.7e9, 20, -3}, {0.5, 4, 0.01}}, .targets = {{4000, -1}, {800, 0.25}}},
       // Names that would end a comment or a string, or join two lines.
       .columns = {.features = {{"time */"}, {"a\"\nint b"}, {"c?\?/"}}, .targets = {{"mass\\"}, {"tilt"}}},
       .calibration = calibration_for(2),
       .ranges = {{1.7e9 - 1, 0, -4}, {1.7e9 + 1, 40, -2}}});
  net.save("spread.safetensors");

  // For the programs in other languages: a row, its outputs, its Jacobian, and its intervals at 0.9.
  const std::array row = {1.7e9 + 0.25, 23.5, -3.005};
  std::array<double, 4> outputs{};
  std::array<double, 12> slopes{};
  nn::linearizer{net}(row, outputs, slopes);
  std::ofstream file("spread.expected");
  file.precision(17);
  for (const std::span<const double> values :
       std::initializer_list<std::span<const double>>{row, outputs, slopes})
    for (const double value : values) file << value << '\n';
  nn::predictor predictor(net);
  for (const std::size_t target : {0, 1}) {
    const nn::prediction_interval interval = predictor(row).interval(0.9, target);
    file << interval.low << '\n' << interval.high << '\n';
  }
}

void write_digits() {
  nn::network<digits> net(2);
  std::vector<float> varied(16);
  for (std::size_t i = 0; i < varied.size(); ++i) varied[i] = 1 + 0.5F * std::sin(static_cast<float>(i));
  for (const char* key : {"1.weight", "1.bias", "1.running_mean", "1.running_var"}) net.set(key, varied);
  net.set_metadata(
      {.scaling = {.inputs = {{1, -1}, {2, 3}}},
       .calibration = {.rows = 19, .weights = {2, 0.5, 0, 0, 1, -1, 0.25, 0, 3}, .biases = {0.5, 0, -0.5}}});
  net.save("digits.safetensors");
}

}  // namespace

int main() {
  nn::network<controller>().save("controller.safetensors");
  write_spread();
  write_digits();

  nn::network<boxed> wrapper;
  wrapper.set_metadata({.scaling = {.targets = {{10}, {2}}}, .calibration = calibration_for(1)});
  wrapper.save("boxed.safetensors");

  nn::network<echo> autoencoder;
  autoencoder.set_scaling({.by_row = nn::scale_method::standard, .outputs_by_row = true});
  autoencoder.save("echo.safetensors");
}
