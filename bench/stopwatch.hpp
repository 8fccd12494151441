#pragma once

#include <algorithm>
#include <chrono>

namespace bench {

/// Makes the compiler assume that `value` is read and changed here.
template <class Value>
void conceal(Value& value) {
  asm volatile("" : "+m"(value) : : "memory");
}

/// The time of one call in the best of many rounds.
template <class Call>
double best_microseconds(Call call, int more_rounds = 40) {
  using clock = std::chrono::steady_clock;
  const auto round_of = [&](long calls) {
    const auto start = clock::now();
    for (long done = 0; done < calls; ++done) call();
    return std::chrono::duration<double, std::micro>(clock::now() - start).count();
  };
  long calls = 1;
  while (round_of(calls) < 5000) calls *= 2;
  double best = round_of(calls);
  for (int round = 0; round < more_rounds; ++round) best = std::min(best, round_of(calls));
  return best / static_cast<double>(calls);
}

}  // namespace bench
