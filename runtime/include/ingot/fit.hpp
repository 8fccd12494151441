#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <ingot/any_network.hpp>
#include <ingot/data/dataset.hpp>
#include <ingot/error.hpp>
#include <ingot/optimizer.hpp>
#include <ingot/process_group.hpp>
#include <optional>
#include <vector>

namespace ingot {

/// A batch size: every training row, in order.
inline constexpr std::size_t all_rows = SIZE_MAX;

/// How the learning rate falls.
enum class schedule {
  constant,
  cosine,  ///< to zero at the end of the run
  step,    ///< by `decay` every `decay_epochs`
  plateau  ///< by half whenever the validation loss stalls
};

/// A point in a run. Losses are in the network's units, after scaling.
struct progress {
  std::size_t step = 0;
  std::size_t steps = 0;  ///< the most that the run will take
  double epoch = 0, rate = 0;
  double training_loss = 0;  ///< the mean over the rows since the last check
  std::optional<double> validation_loss{};
};

/// Whatever is left out is chosen for the data and the model.
struct fit_options {
  /// One of the two limits the run. With `validation = 0` it is exactly that long.
  std::optional<std::size_t> epochs{}, steps{};
  std::optional<std::size_t> batch{};

  ingot::optimizer optimizer{};
  std::optional<double> rate{};
  std::optional<ingot::schedule> schedule{};  ///< constant if a rate or a length is given
  double decay = 0.1;
  std::optional<std::size_t> decay_epochs{};  ///< by default a third of the run

  /// By default a network keeps the scaling that its weights came with, and a new one is standardised.
  std::optional<scale_method> scale{};
  bool scale_by_row = false;

  /// The fraction of the rows that picks the best weights and stops the run early.
  std::optional<double> validation{};
  bool validate_on_last_rows = false;        ///< for data in time order
  const dataset* validation_data = nullptr;  ///< in place of a fraction
  std::optional<std::size_t> check_every{};  ///< steps from one check of the losses to the next
  std::optional<std::size_t> patience{};     ///< checks with no new best before stopping

  /// The fraction of the rows that is neither fitted nor stopped on, and calibrates the result. By default
  /// about a tenth, but none with `validation = 0`.
  std::optional<double> calibration{};
  /// Unless this is set or `validation` is 0, up to five rows whose target is far from all others are left
  /// out.
  bool keep_outliers = false;

  std::uint64_t seed = 0;   ///< of the split, the shuffles and dropout
  std::size_t threads = 0;  ///< the most to use; 0 allows one for each core
  process_group* group = nullptr;

  /// Written as the run goes on, and on SIGINT or SIGTERM, after which `fit` throws `interrupted`.
  std::filesystem::path checkpoint{};
  bool checkpoint_at_end = true;  ///< so that a longer run can go on from this one
  double checkpoint_seconds = 1;  ///< the least time between two, stretched so that they cost under 2%
  bool resume = false;            ///< from the checkpoint, if it exists

  /// Called after each check. Return false to end the run.
  std::function<bool(const progress&)> callback{};
  /// Called at the start and then several times a second, for a progress bar.
  std::function<void(const progress&)> on_progress{};
};

enum class stop_reason { finished, no_improvement, callback };

struct fit_report {
  stop_reason stopped = stop_reason::finished;
  std::size_t steps = 0;            ///< including those before a resume
  progress kept{};                  ///< the check whose weights the network now has
  std::vector<progress> history{};  ///< every check
  std::size_t training_rows = 0, validation_rows = 0, calibration_rows = 0;
  std::vector<std::size_t> outliers{};  ///< the rows that were left out; see `keep_outliers`
  std::size_t threads = 1;
};

/// A signal ended the run, and the checkpoint holds it.
class interrupted : public error {
 public:
  using error::error;
};

/// Trains `network` on `data`, and gives it the data's scaling and column names. A model whose output is as
/// wide as its input trains on the input if there are no targets. If this throws, the network is as it was.
fit_report fit(any_network& network, const dataset& data, const fit_options& options = {});

}  // namespace ingot
