#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <ingot/buffer.hpp>
#include <ingot/metadata.hpp>
#include <ingot/scale_row.hpp>
#include <ingot/workspace.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace ingot {

/// A state_dict as kernels read it.
struct parameter_values {
  buffer flat{};
  std::vector<std::int64_t> counters{};  ///< one for each tensor of the table; 0 unless it is a counter
};

/// Returns `*table`, or throws to say that this CPU has none of `instruction_sets`.
const ingot_table& runnable_table(const ingot_table* table, const char* instruction_sets);

/// A model's kernels with parameters and scaling. `network<model>` adds the sizes as constants.
///
/// Copies are independent, and a change that throws leaves the network as it was. Rows are dense and in
/// the user's units. Functions that take no workspace use the network's own, so only the const ones may be
/// called from several threads at once.
class any_network {
 public:
  /// PyTorch's initialisation. `threads` is as for `set_threads`.
  explicit any_network(const ingot_table& table, std::uint64_t seed = 0, std::size_t threads = 0);
  any_network(const ingot_table& table, const std::filesystem::path& weights, std::size_t threads = 0);

  any_network(const ingot_table& table, parameter_values parameters, std::size_t threads = 0);

  const ingot_table& table() const noexcept { return *table_; }
  std::string_view instruction_set() const noexcept { return table_->instruction_set; }

  /// The most threads that the network's own workspace uses; 0, the default, allows one for each core.
  void set_threads(std::size_t threads) { workspace_ = workspace(*table_, threads); }

  // ---- Parameters ----

  void load(const std::filesystem::path& weights);
  /// For fine-tuning: the head keeps its values, whatever the file has in its place. `head` is its key, by
  /// default that of the last layer with parameters.
  void load_all_but_head(const std::filesystem::path& weights, std::string_view head = {});
  /// Atomic.
  void save(const std::filesystem::path& weights) const;

  /// The keys of PyTorch's state_dict, whose layouts `get` and `set` use.
  std::vector<std::string_view> keys() const;
  std::vector<float> get(std::string_view key) const;
  void set(std::string_view key, std::span<const float> values);
  void set(std::string_view key, std::initializer_list<float> values) { set(key, std::span(values)); }

  const parameter_values& parameters() const noexcept;
  /// What the table's `for_prediction` made of them.
  const float* prepared() const noexcept { return prepared_; }
  const ingot::metadata& metadata() const noexcept;
  /// For imported weights: the scaling that they were trained with.
  void set_scaling(ingot::scaling scaling);
  void set_metadata(ingot::metadata metadata);
  /// Replaces everything, and prepares for prediction.
  void assign(parameter_values parameters, ingot::metadata metadata);

  // ---- Predicting any number of rows, with no allocation. A classifier's outputs are calibrated. ----

  void predict(std::span<const float> rows, std::span<float> results, workspace& memory) const;
  void predict(std::span<const double> rows, std::span<double> results, workspace& memory) const;
  void predict(std::span<const float> rows, std::span<float> results) { predict(rows, results, workspace_); }
  void predict(std::span<const double> rows, std::span<double> results) {
    predict(rows, results, workspace_);
  }

  /// Throws, listing the taps, if there is none of that name. A tap's values are as the layers see them.
  const ingot_tap& tap(std::string_view name) const;

  void predict_until(std::string_view tap, std::span<const float> rows, std::span<float> values,
                     workspace& memory) const;
  void predict_until(std::string_view tap, std::span<const double> rows, std::span<double> values,
                     workspace& memory) const;
  void predict_until(std::string_view tap, std::span<const float> rows, std::span<float> values) {
    predict_until(tap, rows, values, workspace_);
  }
  void predict_until(std::string_view tap, std::span<const double> rows, std::span<double> values) {
    predict_until(tap, rows, values, workspace_);
  }

  /// An autoencoder that scales by row has no row here, so its results stay scaled.
  void predict_from(std::string_view tap, std::span<const float> values, std::span<float> results,
                    workspace& memory) const;
  void predict_from(std::string_view tap, std::span<const float> values, std::span<float> results) {
    predict_from(tap, values, results, workspace_);
  }

  /// Valid until the metadata next changes.
  const scaling_view& scaling() const noexcept { return scaling_; }

 protected:
  workspace& own_workspace() noexcept { return workspace_; }

  /// `predict` for one row, inline and with the sizes known.
  template <std::size_t Inputs, std::size_t Outputs, class Real>
  void predict_row(const Real* row, Real* result, workspace& memory) const {
    if (memory.table_ != table_ || predict_ == nullptr) [[unlikely]]
      check_can_run(table_->predict, memory);
    if constexpr (std::is_same_v<Real, float>)
      if (!is_scaled_) return run_row(row, result, memory);
    float* inputs = memory.inputs_.data();
    float* outputs = memory.outputs_.data();
    const unit of_row = scale_inputs(scaling_, row, inputs, Inputs);
    run_row(inputs, outputs, memory);
    if (calibration_.changes_probabilities()) return calibrate_logits(calibration_, outputs, result, Outputs);
    unscale_outputs(scaling_, of_row, outputs, result, Outputs);
  }

 private:
  struct weights;
  struct description;
  struct route;

  void run_row(const float* input, float* output, workspace& memory) const {
    ingot_call call{};
    call.rows = 1;
    call.parameters = flat_;
    call.prepared = prepared_;
    call.input = input;
    call.output = output;
    call.workspace = memory.scratch_.data();
    call.team = memory.team_for_one_row_.workers > 1 ? &memory.team_for_one_row_ : nullptr;
    predict_(&call);
  }

  void check_can_run(const ingot_kernel& kernel, const workspace& memory) const;
  template <class Real>
  void run_rows(const route& way, std::span<const Real> rows, std::span<Real> results,
                workspace& memory) const;
  void adopt(std::shared_ptr<const description> described) noexcept;

  const ingot_table* table_;
  // These two never change, so copies share them until one replaces its own.
  std::shared_ptr<const weights> weights_;
  std::shared_ptr<const description> description_;
  // What a prediction reads of the three above, one load away.
  void (*predict_)(const ingot_call*) = nullptr;  // stops at the logits if the calibration takes them
  const float* flat_ = nullptr;
  const float* prepared_ = nullptr;
  bool is_scaled_ = false;
  scaling_view scaling_{};
  calibration_view calibration_{};

  workspace workspace_;
};

}  // namespace ingot
