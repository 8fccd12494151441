#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace ingot::internal {

/// What a stream of random numbers is for. Streams of one seed are independent.
enum class purpose : std::uint64_t {
  initial_weights = 1,
  split,
  shuffle,
  dropout,
  noise,
  path,
  order,
  calibration
};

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
    std::uint64_t bits = next();
    return draw_below(bound, bits);
  }

  template <class T>
  void shuffle(std::span<T> values) {
    for (std::size_t size = values.size(); size > 1; --size) std::swap(values[size - 1], values[below(size)]);
  }

  /// Fills `order` with 0, 1, 2 and so on in a random order: Fisher and Yates's shuffle, inside out, with two
  /// draws from each random word.
  void permutation(std::span<std::uint32_t> order) {
    const auto insert = [order](std::size_t value, std::uint64_t& bits) {
      const std::size_t place = draw_below(value + 1, bits);
      order[value] = order[place];
      order[place] = static_cast<std::uint32_t>(value);
    };
    std::size_t value = 0;
    std::uint64_t bits = next();
    for (; value + 1 < order.size(); value += 2, bits = next()) {
      insert(value, bits);
      insert(value + 1, bits);
    }
    if (value < order.size()) insert(value, bits);
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// Takes `bits` as a fraction of `bound`, and leaves in it what is after the point.
  static std::size_t draw_below(std::size_t bound, std::uint64_t& bits) {
    const __uint128_t product = static_cast<__uint128_t>(bits) * bound;
    bits = static_cast<std::uint64_t>(product);
    return static_cast<std::size_t>(product >> 64);
  }

  std::uint64_t state_;
};

}  // namespace ingot::internal
