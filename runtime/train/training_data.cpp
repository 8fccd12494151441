#include "train/training_data.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/messages.hpp"
#include "network/data_checks.hpp"
#include "network/random.hpp"
#include "train/choose_scaling.hpp"
#include "uncertainty/targets.hpp"

namespace ingot::internal {
namespace {

row_list all_of(std::size_t rows) {
  row_list list(rows);
  std::iota(list.begin(), list.end(), 0);
  return list;
}

std::size_t count_validation_rows(std::size_t rows, std::size_t available, const fit_options& options) {
  // With fewer, the loss on a tenth of the rows says less than training on them gains.
  constexpr std::size_t fewest_to_split = 50;
  if (options.validation_data != nullptr) {
    if (options.validation || options.validate_on_last_rows)
      io::refuse("validation takes either a data set or a share of the rows, not both");
    return 0;
  }
  const double fraction =
      options.validation.value_or(rows >= fewest_to_split || options.validate_on_last_rows ? 0.1 : 0);
  return count_held_out("validation", fraction, rows, available);
}

struct split {
  row_list training, validation;
};

split split_rows(const row_list& fitted, std::size_t total, const fit_options& options) {
  const std::size_t rows = fitted.size(), held_out = count_validation_rows(total, rows, options);
  std::vector<char> validates(rows);
  std::ranges::fill(std::span(validates).last(held_out), 1);
  if (held_out != 0 && !options.validate_on_last_rows)
    random_stream(options.seed, purpose::split).shuffle(std::span(validates));
  split parts;
  parts.training.reserve(rows - held_out);
  for (std::size_t row = 0; row < rows; ++row)
    (validates[row] != 0 ? parts.validation : parts.training).push_back(fitted[row]);
  return parts;
}

row_selection select(const dataset& data, const std::optional<dataset>& classes, const row_list& rows) {
  const samples& targets = classes ? classes->targets : data.targets.empty() ? data.inputs : data.targets;
  return {data.inputs, targets, data.black_box, rows};
}

}  // namespace

training_data::training_data(const any_network& network, const dataset& data, const fit_options& options)
    : described_(network.metadata()) {
  const ingot_table& table = network.table();
  check_for_loss(table, data);
  classes_ = as_classes(table, data);
  const schema& columns = (classes_ ? *classes_ : data).schema;
  check_same_columns(described_.columns, columns, "the network", "the data");
  if (columns != schema{}) described_.columns = columns;

  check_boxed_probabilities(table, data.black_box, columns);

  calibration_ = set_aside_for_calibration(table, data, classes_.has_value(), options);
  const split parts = split_rows(calibration_.fitted, data.rows(), options);
  const row_selection training = select(data, classes_, parts.training);
  described_.scaling = choose_scaling(network, training, options);
  described_.settled = settled_scaling::all;
  described_.imported = false;
  described_.calibration = {};
  described_.ranges = measure_ranges(table, data.inputs, described_.scaling);
  training_ = scale_rows(table, training, described_.scaling);

  if (const dataset* other = options.validation_data) {
    check_for_loss(table, *other);
    validation_classes_ = as_classes(table, *other);
    check_same_columns(columns, (validation_classes_ ? *validation_classes_ : *other).schema,
                       "the training data", "the validation data");
    validation_ =
        scale_rows(table, select(*other, validation_classes_, all_of(other->rows())), described_.scaling);
  } else {
    validation_ = scale_rows(table, select(data, classes_, parts.validation), described_.scaling);
  }
  check_target_values(table, {training_.block.targets, training_.block.rows * table.target_size});
  check_target_values(table, {validation_.block.targets, validation_.block.rows * table.target_size});
}

dataset training_data::part_of(const dataset& data, const row_list& rows) const {
  dataset part = select_rows(data, rows);
  if (classes_) {
    part.targets = select_rows(classes_->targets, rows);
    part.schema = classes_->schema;
  }
  return part;
}

}  // namespace ingot::internal
