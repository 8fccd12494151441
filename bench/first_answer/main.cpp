// first_answer WEIGHTS: prints the microseconds from opening ResNet-18's weights to its first answer, on one
// thread.
#include <chrono>
#include <cstdio>
#include <ingot/network.hpp>
#include <vector>

#include "models.kernels.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::vector<float> photo(nn::network<resnet18>::input_size, 0.5F);
  const auto start = std::chrono::steady_clock::now();
  nn::network<resnet18> net(std::filesystem::path(argv[1]), 1);
  net(photo);
  std::printf("%f\n",
              std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
}
