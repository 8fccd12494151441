// Prints one core's float32 multiply-add peak, in GFLOP/s, for the instruction set that this is compiled for.
#include <cstdio>
#include <xsimd/xsimd.hpp>

#include "stopwatch.hpp"

int main() {
  using vec = xsimd::batch<float>;
  constexpr int chains = 12;  // more than the latency times the ports
  constexpr int steps = 100'000;
  const double microseconds = bench::best_microseconds([] {
    vec factor(0.5F);
    bench::conceal(factor);
    vec sums[chains];
    for (int i = 0; i < chains; ++i) sums[i] = factor * static_cast<float>(i);
    for (int step = 0; step < steps; ++step) {
#pragma GCC unroll 12
      for (vec& sum : sums) sum = xsimd::fma(sum, factor, factor);
    }
    vec total(0.F);
    for (const vec& sum : sums) total += sum;
    bench::conceal(total);
  });
  std::printf("%.1f\n", 2e-3 * chains * steps * vec::size / microseconds);
}
