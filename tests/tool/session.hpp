// Runs the tool as a user does, from a shell.
#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <initializer_list>
#include <sstream>
#include <string>
#include <vector>

#include "support/temporary_folder.hpp"

namespace ingot::test {

inline void check_holds(const std::string& text, std::initializer_list<std::string_view> phrases) {
  for (const std::string_view phrase : phrases) {
    CAPTURE(text, phrase);
    CHECK(text.find(phrase) != std::string::npos);
  }
}

/// The number after the first `"key":` in some JSON.
inline double number_at(const std::string& json, const std::string& key) {
  const std::size_t place = json.find('"' + key + "\":");
  REQUIRE(place != std::string::npos);
  return std::stod(json.substr(place + key.size() + 3));
}

/// Of CSV with no quotes.
inline std::vector<std::vector<std::string>> cells_of(const std::string& csv) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(csv);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::istringstream cells(line + ',');
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

struct outcome {
  int status;  ///< as a shell reports it
  std::string out, err;
};

/// A folder that holds penguins.csv, and in which `./tool MODEL` is the tool of a test model.
class session : public temporary_folder {
 public:
  session() {
    std::filesystem::create_symlink(ANY_TOOL, path() / "tool");
    std::filesystem::copy_file(PENGUINS, path() / "penguins.csv");
  }

  pid_t start(const std::string& command) const {
    std::string shell = "sh", flag = "-c", folder = path();
    std::string script = "cd \"$0\"; exec </dev/null >.out 2>.err; " + command;
    const std::array<char*, 5> arguments{shell.data(), flag.data(), script.data(), folder.data(), nullptr};
    pid_t process = 0;
    REQUIRE(posix_spawnp(&process, "sh", nullptr, nullptr, arguments.data(), environ) == 0);
    return process;
  }

  outcome finish(pid_t process) const {
    int status = 0;
    waitpid(process, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"), read(".err")};
  }

  outcome shell(const std::string& command) const { return finish(start(command)); }

  /// Requires success.
  outcome tool(const std::string& arguments) const {
    outcome result = shell("./tool " + arguments);
    CAPTURE(arguments, result.out, result.err);
    REQUIRE(result.status == 0);
    return result;
  }

  /// Checks for the status 2, no result, and one message that holds each of `phrases`.
  void check_mistake(const std::string& arguments, std::initializer_list<std::string_view> phrases) const {
    const outcome result = shell("./tool " + arguments);
    CAPTURE(arguments, result.err);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    const std::size_t message = result.err.find("error: ");
    REQUIRE(message != std::string::npos);
    CHECK(message == result.err.rfind("error: "));
    check_holds(result.err.substr(message), phrases);
  }

  std::string read(const std::string& name) const { return contents_of(path() / name); }
  bool has(const std::string& name) const { return std::filesystem::exists(path() / name); }
};

/// The arguments that train two of the models on penguins.csv.
inline const std::string train_mass =
    "spread train penguins.csv --features bill_length_mm,bill_depth_mm,flipper_length_mm --target "
    "body_mass_g";
inline const std::string train_species =
    "classifier train penguins.csv --features bill_length_mm,bill_depth_mm,flipper_length_mm,sex --target "
    "species";

}  // namespace ingot::test
