// Trains on y = 2x + 1, and saves the weights if it is given a file.
#include <bit>
#include <cstdio>
#include <ingot/fit.hpp>
#include <ingot/network.hpp>

#include "gate.kernels.hpp"
#include "line.kernels.hpp"

int main(int argc, char** argv) {
  std::vector<float> x, y;
  for (int i = 0; i < 100; ++i) {
    x.push_back(0.05F * static_cast<float>(i));
    y.push_back(2 * x.back() + 1);
  }
  nn::network<plant::line> line;
  nn::fit(line, nn::make_dataset(x.size(), x, y));
  if (argc > 1) line.save(argv[1]);
  std::printf("line: %zu wide, f(3) = %.2g with %s\n", line.get("0.weight").size(), line({3.F})[0],
              line.table().instruction_set);

  nn::network<gate> amplifier;
  std::printf("gate: %.4f\n", amplifier({0.675F})[0]);
  // By its bits, since this file is compiled with -ffast-math.
  const std::array<unsigned, 1> not_a_number = {0x7fc00000};
  const auto result = amplifier(std::bit_cast<std::array<float, 1>>(not_a_number));
  const volatile unsigned bits = std::bit_cast<unsigned>(result);
  if ((bits & 0x7fffffff) > 0x7f800000) std::puts("NaN passes");
}
