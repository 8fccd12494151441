// Strings and real numbers at compile time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ingot/dsl/list.hpp>

namespace ingot::dsl {

using text = list<char, 1024>;

/// A string as a template argument.
template <std::size_t Size>
struct name {
  char letters[Size]{};

  constexpr name(const char (&literal)[Size]) : name(+literal, Size - 1) {}

  /// Unless the terminator is written too, Clang's errors spell some names as lists of numbers.
  constexpr name(const char* first, std::size_t count) {
    for (std::size_t i = 0; i < Size; ++i) letters[i] = i < count ? first[i] : '\0';
  }
};

/// A real number as a template argument, so that 0.1, 0.1f and 1 are all accepted.
struct real {
  double value;

  constexpr real(double number) : value(number) {}
};

constexpr void append(text& out, const text& more) { out.splice(more); }

constexpr void append(text& out, const char* letters) {
  for (; *letters != '\0'; ++letters) out.add(*letters);
}

constexpr void append(text& out, std::int64_t number) {
  if (number < 0) out.add('-');
  if (number / 10 != 0) append(out, (number < 0 ? -1 : 1) * (number / 10));
  out.add(static_cast<char>('0' + (number < 0 ? -1 : 1) * (number % 10)));
}

/// Writes seven significant digits at most, so that a float and a double read alike.
constexpr void append(text& out, real number) {
  double scaled = number.value < 0 ? -number.value : number.value;
  if (number.value < 0) out.add('-');
  const bool has_digits = scaled > 0 && scaled < 1e300;
  if (!has_digits) return append(out, scaled == 0 ? "0" : "inf");

  int point = 7;  // how many of the seven digits stand before the decimal point
  for (; scaled < 999'999.95; --point) scaled *= 10;
  for (; scaled >= 9'999'999.5; ++point) scaled /= 10;
  text digits{};
  append(digits, static_cast<std::int64_t>(2 * scaled + 1) / 2);
  while (digits[digits.size - 1] == '0') --digits.size;

  if (point <= 0) out.add('0');
  for (int i = point < 0 ? point : 0; i < digits.size || i < point; ++i) {
    if (i == point) out.add('.');
    out.add(i >= 0 && i < digits.size ? digits[i] : '0');
  }
}

/// Joins strings and numbers.
template <class... Parts>
constexpr text spell(const Parts&... parts) {
  text result{};
  (append(result, parts), ...);
  return result;
}

/// Spells `word<arguments...>`, or just `word` if there are none.
template <class... Arguments>
constexpr text spell_template(const char* word, const Arguments&... arguments) {
  text result = spell(word);
  [[maybe_unused]] const char* separator = "<";
  ((append(result, separator), append(result, arguments), separator = ", "), ...);
  if (sizeof...(Arguments) > 0) result.add('>');
  return result;
}

inline constexpr std::uint64_t empty_hash = 0xcbf29ce484222325;

/// FNV-1a, continued from `state`.
constexpr std::uint64_t hash(const text& letters, std::uint64_t state = empty_hash) {
  for (const char letter : letters) state = (state ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return state;
}

}  // namespace ingot::dsl
