#include "train/checkpoint.hpp"

#include <array>
#include <cmath>

#include "data/finite.hpp"
#include "data/messages.hpp"
#include "network/metadata_format.hpp"
#include "network/state_dict.hpp"

namespace ingot::internal {
namespace {

constexpr const char* format_version = "1";
constexpr std::string_view identity_prefix = "ingot.run.";

/// A row of "run/history" is: step, epoch, rate, training loss, validation loss or NaN.
constexpr std::size_t history_width = 5;

std::vector<double> encode(const std::vector<progress>& history) {
  std::vector<double> values;
  for (const progress& check : history)
    values.insert(values.end(), {static_cast<double>(check.step), check.epoch, check.rate,
                                 check.training_loss, check.validation_loss.value_or(NAN)});
  return values;
}

void check_identity(const std::filesystem::path& path, const string_map& stored, const string_map& identity) {
  const auto version = stored.find(checkpoint_key);
  if (version == stored.end()) io::refuse_file(path, "this is not a checkpoint");
  if (version->second != format_version) io::refuse_file(path, "this checkpoint needs a later Ingot");

  std::string differences;
  for (const auto& [name, value] : identity) {
    const auto found = stored.find(std::string(identity_prefix) + name);
    if (found == stored.end() || found->second == value) continue;
    if (name == "layers") io::refuse_file(path, "this checkpoint is of a model with other layers");
    differences += name == "data" ? "\n  it was trained on other data, or with another split or scaling"
                                  : fmt::format("\n  {}: {} then, {} now", name, io::quote(found->second),
                                                io::quote(value));
  }
  if (!differences.empty())
    io::refuse_file(path, "cannot resume from the checkpoint of another run:{}", differences);
}

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const ingot_table& table, const string_map& identity,
                      const step_state& steps, const run_state& run) {
  const std::array counts{static_cast<std::int64_t>(steps.updates), static_cast<std::int64_t>(run.best_check),
                          static_cast<std::int64_t>(run.plateaus)};
  const std::array sums{run.loss_sum, run.rows_seen};
  const std::vector<double> history = encode(run.history);

  state_dict contents(table);
  contents.add_floats(steps.parameters.values(), "parameters/");
  contents.add_counters(steps.first_counters, "first_counters/");
  contents.add_floats(steps.first.values(), "first_moment/");
  contents.add_floats(steps.second.values(), "second_moment/");
  contents.add_floats(run.best.values(), "best/");
  contents.add({"run/counts", {counts.size()}, std::span<const std::int64_t>(counts)});
  contents.add({"run/sums", {sums.size()}, std::span<const double>(sums)});
  contents.add({"run/history", {run.history.size(), history_width}, std::span(history)});

  string_map strings{{checkpoint_key, format_version}};
  for (const auto& [name, value] : identity) strings[std::string(identity_prefix) + name] = value;
  write_safetensors(path, contents.tensors(), strings);
}

void read_checkpoint(const std::filesystem::path& path, const ingot_table& table, const string_map& identity,
                     step_state& steps, run_state& run) {
  const safetensors_reader file(path);
  check_identity(path, file.metadata(), identity);
  read_floats(file, table, steps.parameters.values(), "parameters/");
  read_counters(file, table, steps.first_counters, "first_counters/");
  read_floats(file, table, steps.first.values(), "first_moment/");
  read_floats(file, table, steps.second.values(), "second_moment/");
  read_floats(file, table, run.best.values(), "best/");

  std::array<std::int64_t, 3> counts{};
  std::array<double, 2> sums{};
  file.read("run/counts", counts);
  file.read("run/sums", sums);
  steps.passes = steps.updates = static_cast<std::size_t>(counts[0]);
  run.best_check = static_cast<std::size_t>(counts[1]);
  run.plateaus = static_cast<std::size_t>(counts[2]);
  run.loss_sum = sums[0];
  run.rows_seen = sums[1];

  const auto history = file.values<double>("run/history");
  bool is_sound = all_finite(steps.parameters.values()) && all_finite(run.best.values());
  for (std::size_t first = 0; is_sound && first + history_width <= history.size(); first += history_width) {
    const double* row = &history[first];
    is_sound = row[0] >= 1 && row[0] <= static_cast<double>(steps.updates) &&
               std::isnan(row[4]) == (run.best.size() == 0);
    if (is_sound)
      run.history.push_back({.step = static_cast<std::size_t>(row[0]),
                             .epoch = row[1],
                             .rate = row[2],
                             .training_loss = row[3],
                             .validation_loss = std::isnan(row[4]) ? std::nullopt : std::optional(row[4])});
  }
  const bool ends_on_a_check = !run.history.empty() && run.history.back().step == steps.updates;
  if (!is_sound || run.best_check >= std::max<std::size_t>(run.history.size(), 1) ||
      run.plateaus > run.history.size() || (steps.updates != 0 && !ends_on_a_check && !(run.rows_seen > 0)))
    io::refuse_file(path, "this checkpoint is damaged");
}

void check_replaceable(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path) || std::filesystem::is_empty(path)) return;
  std::string cause = "it holds weights";
  try {
    if (safetensors_reader(path).metadata().contains(checkpoint_key)) return;
  } catch (const error& unreadable) {
    cause = unreadable.what();
  }
  io::refuse("{} is not a checkpoint, so it will not be replaced with one ({})", path.string(), cause);
}

}  // namespace ingot::internal
