#pragma once

#include <fmt/format.h>
#include <ingot/table.h>

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <ingot/process_group.hpp>
#include <memory>

#include "tool/arguments.hpp"

namespace ingot::tool {

inline constexpr int success = 0, mismatch = 1, mistake = 2, interruption = 130;

inline std::filesystem::path or_standard_output(const std::filesystem::path& out) {
  return out.empty() ? "/dev/stdout" : out;
}

/// What every subcommand is given.
struct context {
  const ingot_table& table;
  std::size_t threads;   ///< 0 for as many as pay
  process_group* group;  ///< null unless mpirun started the program

  /// Whether this is the process that speaks and writes files.
  bool leads() const { return group == nullptr || group->rank() == 0; }

  template <class... Arguments>
  void note(fmt::format_string<Arguments...> text, Arguments&&... values) const {
    if (leads()) fmt::print(stderr, "note: {}\n", fmt::format(text, std::forward<Arguments>(values)...));
  }
};

/// A subcommand declares its arguments when made. `run` returns the exit status, or throws `ingot::error`.
class command {
 public:
  command() = default;
  command(const command&) = delete;
  command& operator=(const command&) = delete;
  virtual ~command() = default;

  virtual int run(const context& given) = 0;
};

std::unique_ptr<command> make_summary(arguments& declared);
std::unique_ptr<command> make_train(arguments& declared);
std::unique_ptr<command> make_predict(arguments& declared);
std::unique_ptr<command> make_evaluate(arguments& declared);
std::unique_ptr<command> make_explain(arguments& declared);
std::unique_ptr<command> make_calibrate(arguments& declared);
std::unique_ptr<command> make_verify(arguments& declared);
std::unique_ptr<command> make_bench(arguments& declared);

struct command_entry {
  const char* name;
  const char* purpose;
  std::unique_ptr<command> (*make)(arguments&);
  bool is_parallel = false;  ///< whether several MPI processes can share it
};

inline constexpr command_entry commands[] = {
    {"summary", "List the model's layers, shapes and parameters", make_summary},
    {"train", "Train the model and save its weights", make_train, true},
    {"predict", "Give the outputs for each row or image", make_predict},
    {"evaluate", "Compare the predictions with known targets", make_evaluate},
    {"explain", "Say how much each input contributes to a prediction", make_explain},
    {"calibrate", "Measure intervals and probabilities anew, on rows that training did not see",
     make_calibrate},
    {"verify", "Check that imported weights give the expected outputs", make_verify},
    {"bench", "Time a training step, a prediction and an input gradient", make_bench},
};

}  // namespace ingot::tool
