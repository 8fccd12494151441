#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <ingot/fit.hpp>
#include <ingot/network.hpp>
#include <span>
#include <vector>

namespace ingot {

/// Networks of one model that share their scaling and one calibration. A `predictor` runs them.
class any_ensemble {
 public:
  /// Each member gets first weights of its own; the first gets those of a network with this seed.
  any_ensemble(const ingot_table& table, std::size_t size, std::uint64_t seed = 0);
  /// A file of one network gives an ensemble of one.
  any_ensemble(const ingot_table& table, const std::filesystem::path& weights, std::size_t threads = 0);
  /// Uncalibrated, unless there is just one member.
  explicit any_ensemble(std::vector<any_network> members);
  any_ensemble(const any_network& alone) : any_ensemble(std::vector{alone}) {}

  const ingot_table& table() const noexcept { return members_.front().table(); }
  std::size_t size() const noexcept { return members_.size(); }
  /// The calibration is the whole ensemble's, so one of several members has none.
  std::span<const any_network> members() const noexcept { return members_; }

  const ingot::metadata& metadata() const noexcept { return metadata_; }
  void set_metadata(ingot::metadata metadata);

  /// One file, with the keys of an `nn.ModuleList` if there are several members. Atomic.
  void save(const std::filesystem::path& weights) const;

 private:
  std::vector<any_network> members_;
  ingot::metadata metadata_;
};

template <const auto& Model>
class ensemble : public any_ensemble {
 public:
  explicit ensemble(std::size_t size, std::uint64_t seed = 0)
      : any_ensemble(network<Model>::kernels(), size, seed) {}
  explicit ensemble(const std::filesystem::path& weights)
      : any_ensemble(network<Model>::kernels(), weights) {}
};

/// The seed of a member's first weights, validation rows, shuffles and dropout.
std::uint64_t member_seed(std::uint64_t seed, std::size_t member);

/// Where a member's checkpoint goes: the first's at `checkpoint`, the others' with ".1", ".2" and so on.
std::filesystem::path member_checkpoint(const std::filesystem::path& checkpoint, std::size_t member);

/// Trains the members side by side, each on one thread and with validation rows of its own, then calibrates
/// the ensemble on rows that none of them saw. Gives each member's report.
///
/// `callback` hears of each member's checks, one call at a time, and ends only that member's run.
/// `on_progress` counts the steps of all. If this throws, the ensemble is as it was.
std::vector<fit_report> fit(any_ensemble& ensemble, const dataset& data, const fit_options& options = {});

}  // namespace ingot
