// Each header here is a preamble and then paragraphs, each of which must fail to compile after that
// preamble. A paragraph starts with `// error:` and the phrases of its message, joined by ` & `.
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <utility>

#include "support/split.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

constexpr std::size_t longest_message = 1500;

/// A compiler with a preamble precompiled. Paths are relative, so that the length of a message does not
/// depend on the checkout's place.
class compilation {
 public:
  compilation(std::string compiler, const std::string& preamble) : compiler_(std::move(compiler)) {
    std::filesystem::create_directory_symlink(INGOT_SOURCE, folder_ / "ingot");
    folder_.write("preamble.hpp", preamble);
    const bool compiles = run("-c -xc++-header preamble.hpp -o preamble.hpp.gch");
    INFO(messages());
    REQUIRE(compiles);
  }

  [[nodiscard]] bool accepts(const std::string& code) const {
    folder_.write("models.cpp", code);
    return run("-fsyntax-only -include preamble.hpp models.cpp");
  }

  [[nodiscard]] std::string messages() const { return contents_of(folder_ / "messages"); }

 private:
  [[nodiscard]] bool run(const std::string& arguments) const {
    const std::string command = "cd '" + folder_.path().string() + "' && LC_ALL=C '" + compiler_ +
                                "' -std=c++20 -Wall -Wextra -Iingot/dsl/include -Iingot/table/include "
                                "-Iingot/runtime/include -isystem '" INGOT_HANA "' " +
                                arguments + " 2>messages";
    return std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor)
  }

  std::string compiler_;
  temporary_folder folder_;
};

void check_errors(const std::string& compiler, const std::string& header) {
  if (compiler.empty()) SKIP("GCC is not installed");
  const auto paragraphs = split(contents_of(INGOT_SOURCE "/tests/errors/" + header), "// error: ");
  REQUIRE(paragraphs.size() > 1);
  const compilation trial(compiler, paragraphs[0]);
  for (std::size_t i = 1; i < paragraphs.size(); ++i) {
    const std::string& paragraph = paragraphs[i];
    const std::size_t code = paragraph.find('\n');
    CHECK_FALSE(trial.accepts(paragraph.substr(code)));
    const std::string message = trial.messages();
    INFO(paragraph << message);
    CHECK(message.size() < longest_message);

    const auto errors = split(message, " error: ");
    CHECK(errors.size() == 2);
    for (const std::string& phrase : split(paragraph.substr(0, code), " & ")) {
      CAPTURE(phrase);
      CHECK(errors.back().find(phrase) != std::string::npos);
    }
  }
}

}  // namespace

TEST_CASE("faulty shapes under Clang") { check_errors(INGOT_CLANG, "shapes.hpp"); }
TEST_CASE("faulty shapes under GCC") { check_errors(INGOT_GCC, "shapes.hpp"); }
TEST_CASE("faulty structure under Clang") { check_errors(INGOT_CLANG, "structure.hpp"); }
TEST_CASE("faulty structure under GCC") { check_errors(INGOT_GCC, "structure.hpp"); }
TEST_CASE("faulty losses under Clang") { check_errors(INGOT_CLANG, "losses.hpp"); }
TEST_CASE("faulty losses under GCC") { check_errors(INGOT_GCC, "losses.hpp"); }
TEST_CASE("misused networks under Clang") { check_errors(INGOT_CLANG, "networks.hpp"); }
TEST_CASE("misused networks under GCC") { check_errors(INGOT_GCC, "networks.hpp"); }

}  // namespace ingot::test
