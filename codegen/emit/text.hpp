// C++ as text.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace ingot::emit {

/// Any bytes, as a string literal.
std::string string_literal(std::string_view text);

/// Any bytes, as one line of comment.
std::string comment(std::string_view text);

std::string float_literal(double value);

/// Indents lines by the braces that end and begin them.
std::string indent(std::string_view code);

/// The definitions at the top of a source file. Equal ones are written once.
class definitions {
 public:
  /// `code` defines something called `@`. Returns the name that it gets, which starts with `prefix`.
  std::string add(const std::string& prefix, const std::string& code, const std::string& comments = "");

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::map<std::string, std::string> names_;
  std::map<std::string, int> counts_;
  std::string text_;
};

}  // namespace ingot::emit
