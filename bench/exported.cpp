// Times a model exported as `timed`: exported ROWS prints the microseconds of a call.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "stopwatch.hpp"
#include "timed.h"

int main(int /*argc*/, char** argv) {
  const std::size_t rows = std::stoul(argv[1]);
  std::vector<float> inputs(rows * TIMED_INPUTS);
  std::vector<float> outputs(rows * TIMED_OUTPUTS);
  std::ranges::generate(inputs,
                        [random = std::mt19937(), normal = std::normal_distribution<float>()]() mutable {
                          return normal(random);
                        });
  const auto workspace = std::make_unique<timed_workspace>();
  std::printf("%f\n", bench::best_microseconds([&] {
                if (timed_predict(inputs.data(), rows, outputs.data(), workspace.get()) != nullptr)
                  std::abort();
              }));
}
