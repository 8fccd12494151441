#include "emit/text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace ingot::emit {
namespace {

/// Octal escapes never take in the next character, as hexadecimal ones do.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
    safe += is_plain ? std::string{c} : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return safe;
}

}  // namespace

std::string string_literal(std::string_view text) { return '"' + escaped(text) + '"'; }

std::string comment(std::string_view text) { return "// " + escaped(text) + "\n"; }

std::string float_literal(double value) {
  const auto single = static_cast<float>(value);
  if (std::isnan(single)) return "__builtin_nanf(\"\")";
  if (std::isinf(single)) return single > 0 ? "infinity" : "-infinity";
  const std::string digits = fmt::format("{}", single);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".F" : "F");
}

std::string indent(std::string_view code) {
  std::string indented;
  std::size_t depth = 0;
  std::istringstream lines{std::string(code)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('}') && depth > 0) --depth;
    indented.append(line.empty() ? 0 : 2 * depth, ' ').append(line) += '\n';
    if (line.ends_with('{') && !line.starts_with("//") && line.find("namespace ") == std::string::npos)
      ++depth;
  }
  return indented;
}

std::string definitions::add(const std::string& prefix, const std::string& code,
                             const std::string& comments) {
  const auto [entry, is_new] = names_.try_emplace(code);
  if (is_new) {
    entry->second = fmt::format("{}_{}", prefix, counts_[prefix]++);
    std::string named = code;
    text_ += comments + named.replace(named.find('@'), 1, entry->second) + "\n";
  }
  return entry->second;
}

}  // namespace ingot::emit
