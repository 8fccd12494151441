// Times an ensemble of five on one thread, as lines of JSON. peer.py does the same work.
#include <cmath>
#include <cstdio>
#include <ingot/runtime.hpp>
#include <vector>

#include "../stopwatch.hpp"
#include "models.kernels.hpp"

int main() try {
  constexpr std::size_t rows = 1024;
  std::vector<float> inputs(rows * member.input_size), targets(rows);
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = static_cast<float>(std::sin(i * i));
  for (std::size_t i = 0; i < targets.size(); ++i) targets[i] = static_cast<float>(std::cos(i * i));
  const nn::dataset data = nn::make_dataset(rows, inputs, targets);
  const auto report = [](const char* workload, auto call) {
    std::printf("{\"workload\": \"%s\", \"peer\": \"ingot\", \"us\": %g}\n", workload,
                bench::best_microseconds(call));
  };

  nn::ensemble<member> members(5);
  report("five 8-50-2, 100 epochs", [&] {
    members = nn::ensemble<member>(5);
    nn::fit(members, data, {.epochs = 100, .batch = 32, .rate = 0.01, .validation = 0, .threads = 1});
  });

  nn::calibrate(members, data);
  nn::predictor predict(members, 1);
  report("five 8-50-2, one interval", [&] {
    nn::prediction_interval interval = predict.interval(std::span(inputs).first(member.input_size), 0.9);
    bench::conceal(interval);
  });
  report("five 8-50-2, 1,024 intervals", [&] {
    predict.for_each(data, [](std::size_t, const nn::prediction& row) {
      nn::prediction_interval interval = row.interval(0.9);
      bench::conceal(interval);
    });
  });
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
