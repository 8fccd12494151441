#pragma once

#include <cstddef>
#include <functional>
#include <ingot/uncertainty/black_box.hpp>
#include <ingot/uncertainty/ensemble.hpp>
#include <ingot/uncertainty/prediction.hpp>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <vector>

namespace ingot {

/// An argument that is a row of numbers: a list in braces, or an array, vector or span of floats or doubles.
struct row_view {
  row_view() = default;
  row_view(const std::initializer_list<double>& row) : doubles(row) {}
  template <detail::real_row Row>
  row_view(const Row& row) {
    if constexpr (std::is_same_v<typename detail::span_of<Row>::value_type, float>)
      floats = row;
    else
      doubles = row;
  }

  std::size_t size() const noexcept { return floats.size() + doubles.size(); }

  std::span<const float> floats{};
  std::span<const double> doubles{};
};

/// Gives predictions with their uncertainty, from a network or an ensemble as it was when this object was
/// made. A call on one row allocates nothing. It serves one caller at a time; copies share the weights.
class predictor {
 public:
  /// A call uses as many of `threads` as pay; 0 allows one for each core.
  explicit predictor(any_ensemble model, std::size_t threads = 0);
  /// Asks `box` wherever a call brings no predictions of its own.
  predictor(any_ensemble model, black_box box, std::size_t threads = 0);

  /// `boxed` is the black box's prediction for this row, for a model that wraps one.
  prediction operator()(row_view row, row_view boxed = {});

  /// The interval that holds this share of new rows' targets. Throws as `check_level` does.
  prediction_interval interval(row_view row, double level, std::size_t target = 0, row_view boxed = {});

  /// Calls `visit` with each row's number and prediction, running many rows at a time.
  void for_each(const dataset& data, const std::function<void(std::size_t, const prediction&)>& visit);

  /// Throws, saying how many rows it would take, unless the calibration gives intervals or sets at `level`.
  void check_level(double level) const;

  const any_ensemble& model() const noexcept { return model_; }
  /// 0 unless the model is a classifier, or wraps one.
  std::size_t classes() const noexcept { return logits_.size(); }

 private:
  void reserve(std::size_t rows);
  /// Fills `outputs_` for the first so many rows of `inputs_`.
  void run(std::size_t rows);
  void ask_box(std::size_t slot);
  prediction describe(std::size_t slot);

  any_ensemble model_;
  black_box box_;
  ingot_head head_;
  workspace memory_;
  std::size_t room_ = 0;                          // rows in each of the next three
  std::vector<double> inputs_, boxed_, outputs_;  // the last has a block for each member
  std::vector<double> logits_, probabilities_;    // of one row
};

}  // namespace ingot
