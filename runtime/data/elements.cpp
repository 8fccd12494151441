#include "data/elements.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace ingot::io {
namespace {

struct boolean {
  std::uint8_t bits;
  explicit operator double() const { return bits == 0 ? 0 : 1; }
};

struct brain_float {
  std::uint16_t bits;
  explicit operator double() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }
};

struct half_float {
  std::uint16_t bits;
  explicit operator double() const {
    const std::uint32_t exponent = (bits >> 10) & 0x1F, fraction = bits & 0x3FF;
    const std::uint32_t widened = exponent == 0x1F ? 0xFF : exponent + (127 - 15);
    const double magnitude =
        exponent == 0 ? fraction * 0x1p-24 : std::bit_cast<float>(widened << 23 | fraction << 13);
    return bits >> 15 == 0 ? magnitude : -magnitude;
  }
};

struct extended_float {
  std::uint64_t significand, sign_and_exponent;
  explicit operator double() const {
    const int exponent = static_cast<int>(sign_and_exponent & 0x7FFF);
    if (exponent == 0x7FFF && significand << 1 != 0) return std::numeric_limits<double>::quiet_NaN();
    const double magnitude = std::ldexp(static_cast<double>(significand), exponent - 16383 - 63);
    return (sign_and_exponent & 0x8000) == 0 ? magnitude : -magnitude;
  }
};

/// Calls `action` with a value of the C++ type that has the element's bytes.
template <class Action>
auto with_type(element_type type, const Action& action) {
  switch (type) {
    case element_type::boolean: return action(boolean{});
    case element_type::u8: return action(std::uint8_t{});
    case element_type::i8: return action(std::int8_t{});
    case element_type::u16: return action(std::uint16_t{});
    case element_type::i16: return action(std::int16_t{});
    case element_type::u32: return action(std::uint32_t{});
    case element_type::i32: return action(std::int32_t{});
    case element_type::u64: return action(std::uint64_t{});
    case element_type::i64: return action(std::int64_t{});
    case element_type::f16: return action(half_float{});
    case element_type::bf16: return action(brain_float{});
    case element_type::f32: return action(float{});
    case element_type::f64: return action(double{});
    case element_type::f80: break;
  }
  return action(extended_float{});
}

template <class Number, class Stored>
Number convert(Stored stored) {
  if constexpr (std::is_same_v<Number, Stored>) {
    return stored;
  } else if constexpr (std::is_integral_v<Number>) {
    return std::llrint(static_cast<double>(stored));  // a cast would be undefined out of range
  } else {
    return static_cast<Number>(static_cast<double>(stored));
  }
}

}  // namespace

std::size_t size_of(element_type type) {
  return with_type(type, [](auto stored) { return sizeof stored; });
}

bool fits_float(element_type type) { return type == element_type::f32 || size_of(type) <= 2; }

template <class Number>
void decode(element_type type, std::span<const std::byte> bytes, std::span<Number> values) {
  with_type(type, [&](auto stored) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
      values[i] = convert<Number>(stored);
    }
  });
}

template void decode(element_type, std::span<const std::byte>, std::span<float>);
template void decode(element_type, std::span<const std::byte>, std::span<double>);
template void decode(element_type, std::span<const std::byte>, std::span<std::int64_t>);

void swap_byte_order(element_type type, std::span<std::byte> bytes) {
  const std::size_t size = size_of(type);
  if (size == 1) return;
  for (std::size_t i = 0; i < bytes.size(); i += size) std::ranges::reverse(bytes.subspan(i, size));
}

std::optional<std::size_t> element_count(std::span<const std::size_t> shape) {
  constexpr std::size_t largest = std::size_t{1} << 56;  // so that a size in bytes cannot overflow either
  std::size_t count = 1;
  for (const std::size_t extent : shape) {
    if (extent > largest / count) return std::nullopt;
    count *= std::max<std::size_t>(extent, 1);
  }
  return std::ranges::count(shape, 0) > 0 ? 0 : count;
}

}  // namespace ingot::io
