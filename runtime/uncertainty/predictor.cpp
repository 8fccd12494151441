#include <algorithm>
#include <cmath>
#include <ingot/uncertainty/predictor.hpp>

#include "data/messages.hpp"
#include "network/data_checks.hpp"
#include "network/kernel_calls.hpp"
#include "uncertainty/targets.hpp"

namespace ingot {

using namespace internal;

namespace {

void copy(row_view from, std::vector<double>& to) {
  std::ranges::copy(from.floats, to.begin());
  std::ranges::copy(from.doubles, to.begin());
}

std::span<double> row_of(std::vector<double>& rows, std::size_t slot, std::size_t width) {
  return std::span(rows).subspan(slot * width, width);
}

std::size_t rows_needed(double level) {
  auto rows = static_cast<std::size_t>(std::min(level / (1 - level), 1e7) / 2);
  while (conformal_rank(rows, level) > rows) ++rows;
  return rows;
}

}  // namespace

predictor::predictor(any_ensemble model, std::size_t threads) : predictor(std::move(model), {}, threads) {}

predictor::predictor(any_ensemble model, black_box box, std::size_t threads)
    : model_(std::move(model)),
      box_(std::move(box)),
      head_(head_of(model_.table())),
      memory_(model_.members().front(), threads),
      logits_(predicted_classes(model_.table())),
      probabilities_(logits_.size()) {
  const ingot_table& table = model_.table();
  require_kernel(table, table.predict, "predict");
  if (box_ && table.black_box_size == 0) io::refuse("{} has no use for a black box", table.name);
  reserve(1);
}

prediction predictor::operator()(row_view row, row_view boxed) {
  const ingot_table& table = model_.table();
  if (row.size() != table.input.size) detail::refuse_row(row.size(), table.input.size);
  copy(row, inputs_);
  if (boxed.size() == 0) {
    ask_box(0);
  } else {
    if (boxed.size() != table.black_box_size) detail::refuse_black_box(boxed.size(), table.black_box_size);
    copy(boxed, boxed_);
  }
  run(1);
  return describe(0);
}

prediction_interval predictor::interval(row_view row, double level, std::size_t target, row_view boxed) {
  if (classes() != 0) io::refuse("{} predicts classes, so it has sets, not intervals", model_.table().name);
  if (target >= head_.targets)
    io::refuse("there is no target {}: the model's are numbered 0 to {}", target, head_.targets - 1);
  check_level(level);
  return (*this)(row, boxed).interval(level, target);
}

void predictor::for_each(const dataset& data,
                         const std::function<void(std::size_t, const prediction&)>& visit) {
  const ingot_table& table = model_.table();
  const std::size_t rows = data.rows();
  if (rows == 0) return;
  check_row_shape(data.inputs.shape, table.input, "the inputs");
  const bool brings_box = table.black_box_size != 0 && !data.black_box.empty();
  if (brings_box) {
    if (data.black_box.width() != table.black_box_size)
      detail::refuse_black_box(data.black_box.width(), table.black_box_size);
    if (data.black_box.rows() != rows)
      io::refuse("the data has {} rows, but {} for its black box", rows, data.black_box.rows());
    check_boxed_probabilities(table, data.black_box, {});
  }

  const std::size_t chunk_rows = std::min(rows, chunk_rows_for(table));
  reserve(chunk_rows);
  for (std::size_t first = 0; first < rows; first += chunk_rows) {
    const std::size_t count = std::min(chunk_rows, rows - first);
    for (std::size_t slot = 0; slot < count; ++slot) {
      data.inputs.copy_rows(first + slot, row_of(inputs_, slot, table.input.size));
      if (brings_box)
        data.black_box.copy_rows(first + slot, row_of(boxed_, slot, table.black_box_size));
      else
        ask_box(slot);
    }
    run(count);
    for (std::size_t slot = 0; slot < count; ++slot) visit(first + slot, describe(slot));
  }
}

void predictor::check_level(double level) const {
  if (!(level > 0 && level < 1))
    io::refuse("an interval's level lies between 0 and 1, such as 0.9, but this is {}", level);
  const calibration& stored = model_.metadata().calibration;
  if (conformal_rank(stored.score_count, level) <= stored.score_count) return;
  if (stored.score_count < stored.rows)
    io::refuse("this calibration keeps {} scores for each target, too few for a level of {}",
               stored.score_count, level);
  io::refuse(
      "a level of {} needs at least {}, but these weights have {}: calibrate them on rows that training did "
      "not see",
      level, io::count_of(rows_needed(level), "calibration row"),
      stored.rows == 0 ? "none" : fmt::to_string(stored.rows));
}

void predictor::reserve(std::size_t rows) {
  const ingot_table& table = model_.table();
  room_ = std::max(room_, rows);
  inputs_.resize(room_ * table.input.size);
  boxed_.resize(room_ * table.black_box_size);
  outputs_.resize(room_ * table.output.size * model_.size());
}

void predictor::ask_box(std::size_t slot) {
  const ingot_table& table = model_.table();
  if (table.black_box_size == 0) return;
  if (!box_) io::refuse("{} needs its black box's prediction for each row", table.name);
  const std::size_t given =
      box_.predict(row_of(inputs_, slot, table.input.size), row_of(boxed_, slot, table.black_box_size));
  if (given != table.black_box_size) detail::refuse_black_box(given, table.black_box_size);
}

void predictor::run(std::size_t rows) {
  const ingot_table& table = model_.table();
  const std::span<const double> inputs(inputs_.data(), rows * table.input.size);
  double* block = outputs_.data();
  for (const any_network& member : model_.members()) {
    const std::span results(block, rows * table.output.size);
    if (classes() != 0 && head_.kind != INGOT_HEAD_CONCENTRATION)
      member.predict_until("logits", inputs, results, memory_);
    else
      member.predict(inputs, results, memory_);
    block += room_ * table.output.size;
  }
}

prediction predictor::describe(std::size_t slot) {
  const ingot_table& table = model_.table();
  const metadata& described = model_.metadata();
  const calibration_view calibration = described.calibration.view();
  prediction result{
      .outputs = {.head = head_,
                  .values = &outputs_[slot * table.output.size],
                  .members = model_.size(),
                  .member_stride = room_ * table.output.size,
                  .black_box = boxed_.empty() ? nullptr : &boxed_[slot * table.black_box_size],
                  .noise = calibration.noise},
      .calibration = calibration,
      .in_range = is_in_range(described.ranges.view(), &inputs_[slot * table.input.size], table.input.size),
      .classes = classes()};
  if (head_.kind == INGOT_HEAD_CONCENTRATION) {
    result.probabilities = result.outputs.black_box;
  } else if (classes() != 0) {
    pool_logits(result.outputs, logits_.data());
    calibrate_logits(calibration, logits_.data(), probabilities_.data(), classes());
    result.logits = logits_.data();
    result.probabilities = probabilities_.data();
  }
  result.likeliest = static_cast<std::size_t>(
      std::max_element(result.probabilities, result.probabilities + classes()) - result.probabilities);
  return result;
}

}  // namespace ingot
