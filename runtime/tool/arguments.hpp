#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "network/names.hpp"

namespace CLI {
class App;  // NOLINT(readability-identifier-naming)
}

namespace ingot::tool {

/// Declares a subcommand's arguments, each with the variable that it fills. It keeps CLI11, which is slow
/// to compile, in one file.
class arguments {
 public:
  explicit arguments(CLI::App& command) : command_(command) {}

  /// A name without dashes is positional.
  void required(const std::string& name, std::filesystem::path& value, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);

  /// For paths, strings, counts, reals, optional counts and reals, and lists with commas.
  template <class Value>
  void option(const std::string& name, Value& value, const std::string& placeholder, const std::string& help);

  /// One of `names`, which spell an enumeration's values.
  template <class Enumeration, class Value>
  void choice(const std::string& name, Value& value, std::span<const std::string_view> names,
              const std::string& help) {
    one_of(name, names, help, [&value, names](const std::string& chosen) {
      value = internal::value_named<Enumeration>(chosen, names);
    });
  }

 private:
  void one_of(const std::string& name, std::span<const std::string_view> names, const std::string& help,
              const std::function<void(const std::string&)>& take);

  CLI::App& command_;
};

}  // namespace ingot::tool
