#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace ingot::internal {

/// What a stream of random numbers is for. Streams of one seed are independent.
enum class purpose : std::uint64_t { initial_weights = 1, split, shuffle, dropout, noise, path, order };

/// SplitMix64 (Steele, Lea and Flood 2014). Unlike the standard distributions it gives the same numbers
/// everywhere, and any stream starts in constant time, so a checkpoint need hold no generator.
class random_stream {
 public:
  /// An odd step whose multiples differ in many bits.
  static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

  random_stream(std::uint64_t seed, purpose use, std::uint64_t index = 0)
      : state_(mix(mix(seed + golden * static_cast<std::uint64_t>(use)) + golden * index)) {}

  std::uint64_t next() { return mix(state_ += golden); }

  /// Uniform on [0, 1).
  float uniform() { return static_cast<float>(next() >> 40) * 0x1p-24f; }

  std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }

  template <class T>
  void shuffle(std::span<T> values) {
    for (std::size_t size = values.size(); size > 1; --size) std::swap(values[size - 1], values[below(size)]);
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace ingot::internal
