#include <cstdio>

#include "line.kernels.hpp"

int main() {
  nn::embedded<plant::line> line;
  std::printf("compiled in: f(3) = %.2g\n", line({3.F})[0]);
}
