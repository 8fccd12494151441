// Checks a prediction against the file of expected values on its standard input.
#include <cmath>
#include <cstdio>

#include "models.kernels.hpp"

int main() {
  nn::embedded<spread> net;
  std::array<double, 3> row{};
  for (double& value : row)
    if (std::scanf("%lf", &value) != 1) return 1;
  for (const double output : net(row)) {
    double expected = 0;
    if (std::scanf("%lf", &expected) != 1 || !(std::abs(output / expected - 1) < 1e-5)) return 1;
  }
  std::printf("right with %s\n", net.instruction_set());
}
