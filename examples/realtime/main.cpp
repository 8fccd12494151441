// Learns a distortion pedal, then stands in for it a sample at a time, at 48 kHz.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ingot/runtime.hpp>
#include <numbers>
#include <span>
#include <vector>

#include "models.kernels.hpp"

namespace {

constexpr std::size_t rate = 48'000, memory = nn::network<pedal>::input_size;

using window = std::span<const float, memory>;
using microseconds = std::chrono::duration<double, std::micro>;

/// The real thing: a low-pass filter, then uneven clipping.
float distort(window recent) {
  float filtered = 0;
  for (const float sample : recent) filtered += 0.3F * (sample - filtered);
  return std::tanh(4 * filtered + 0.3F) - std::tanh(0.3F);
}

/// A plucked string.
void pluck(double hertz, double seconds, std::vector<float>& sound) {
  for (std::size_t tick = 0; tick < static_cast<std::size_t>(seconds * rate); ++tick) {
    const double time = static_cast<double>(tick) / rate;
    double sum = 0;
    for (int partial = 1; partial <= 6; ++partial)
      sum += std::sin(2 * std::numbers::pi * hertz * partial * time) / partial;
    sound.push_back(static_cast<float>(0.5 * sum * std::exp(-3 * time / seconds)));
  }
}

nn::network<pedal> learn() {
  std::vector<float> sound, inputs, targets;
  for (const double hertz : {82, 147, 247, 440, 660}) pluck(hertz, 0.05, sound);
  for (std::size_t first = 0; first + memory <= sound.size(); ++first) {
    const window recent(&sound[first], memory);
    inputs.insert(inputs.end(), recent.begin(), recent.end());
    targets.push_back(distort(recent));
  }
  nn::network<pedal> net;
  nn::fit(net, nn::make_dataset(targets.size(), inputs, targets), {.epochs = 20});
  return net;
}

}  // namespace

int main() try {
  const nn::network<pedal> net = learn();
  std::vector<float> sound(memory - 1);
  pluck(196, 1, sound);

  // All memory is taken before the loop. Another thread would share `net` and have a workspace of its own.
  nn::workspace workspace(net);
  std::vector<float> played(rate);
  std::vector<microseconds> took(rate);

  using clock = std::chrono::steady_clock;
  constexpr microseconds period(1e6 / rate);
  const auto start = clock::now();
  for (std::size_t tick = 0; tick < rate; ++tick) {
    auto before = clock::now();
    while (before < start + static_cast<double>(tick) * period) before = clock::now();
    played[tick] = net(window(&sound[tick], memory), workspace)[0];
    took[tick] = clock::now() - before;
  }

  double noise = 0, signal = 0;
  for (std::size_t tick = 0; tick < rate; ++tick) {
    const double wanted = distort(window(&sound[tick], memory));
    noise += (played[tick] - wanted) * (played[tick] - wanted);
    signal += wanted * wanted;
  }
  const double decibels = 10 * std::log10(signal / noise);
  std::ranges::sort(took);
  std::printf("One second of a new note, with %s kernels: the error is %.0f dB below the signal.\n",
              net.table().instruction_set, decibels);
  std::printf("Of a sample's %.1f µs, a call takes %.2f at the median and %.2f at the 99.9th percentile.\n",
              period.count(), took[rate / 2].count(), took[rate - rate / 1000].count());
  return decibels > 25 ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
