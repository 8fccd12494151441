#include <algorithm>
#include <cmath>

#include "data/finite.hpp"
#include "tool/data_options.hpp"
#include "tool/outputs.hpp"
#include "tool/result_writer.hpp"
#include "tool/uncertainty_columns.hpp"
#include "tool/weights_options.hpp"

namespace ingot::tool {
namespace {

bool has_missing(const samples& part, std::size_t row) {
  const std::size_t width = part.empty() ? 0 : part.width();
  return !all_finite(std::span(part.values).subspan(row * width, width));  // readers refuse infinities
}

class predict final : public command {
 public:
  explicit predict(arguments& declared)
      : data_(declared, data_options::use::predictions), weights_(declared) {
    declared.option("--out", results_.out, "FILE", "A .csv or .npy file; by default CSV on standard output");
    declared.option(
        "--interval", level_, "LEVEL",
        "Add the interval, or the set of classes, that holds this share of new rows, such as 0.9");
    declared.option("--until", results_.tap, "TAP", "Give the values at this tap, such as logits");
  }

  int run(const context& given) override {
    data_.check_not_read(results_.out);
    weights_.check_not_read(results_.out);
    const any_ensemble model = weights_.open_ensemble(given);
    const bool at_tap = !results_.tap.empty();
    if (at_tap && level_) io::refuse("give either --until or --interval, not both");
    if (at_tap && model.size() > 1) io::refuse("each member has its own values at a tap: add --member");
    results_.are_images = data_.is_images();
    if (!at_tap && (level_ || model.size() > 1 || given.table.black_box_size != 0))
      write_summaries(model, given);
    else
      write_outputs(model.members().front(), given);

    if (incomplete_ != 0)
      given.note("{} with a missing value got no prediction", io::count_of(incomplete_, "row"));
    if (out_of_range_ != 0)
      given.note(
          "{} had an input outside the training data's range, where no interval holds; the first is row {}",
          io::count_of(out_of_range_, "row"), first_out_of_range_);
    return success;
  }

 private:
  /// One network's own outputs, or its values at a tap.
  void write_outputs(any_network network, const context& given) {
    const input_stream next =
        results_.tap.empty() ? data_.stream_with_black_box(network) : data_.stream(network);
    const auto writer = open_results(network, results_, given);
    const std::size_t outputs =
        (results_.tap.empty() ? given.table.output : network.tap(results_.tap).shape).size;
    const range_view ranges = network.metadata().ranges.view();
    std::vector<double> inputs(ranges.channels == 0 ? 0 : given.table.input.size);
    while (const input_chunk chunk = next(rows_at_a_time(given.table, outputs))) {
      const std::size_t rows = chunk.inputs.rows();
      std::vector<double> results = predict_rows(network, chunk.inputs, results_.tap);
      for (std::size_t row = 0; row < rows; ++row) {
        const auto result = std::span(results).subspan(row * outputs, outputs);
        chunk.inputs.copy_rows(row, inputs);
        if (!count(has_missing(chunk.inputs, row), is_in_range(ranges, inputs.data(), inputs.size())))
          std::ranges::fill(result, NAN);
        writer->write(result, file_of(chunk, row));
      }
    }
    writer->commit();
  }

  /// Each target's mean, or each class's probability, and how sure it is.
  void write_summaries(const any_ensemble& ensemble, const context& given) {
    predictor model(ensemble, given.threads);
    if (level_) model.check_level(*level_);
    const std::vector<added_column> columns = uncertainty_columns(model, level_, results_.is_array());
    results_.added.emplace();
    for (const added_column& column : columns) results_.added->push_back(column.name);
    const input_stream next = data_.stream_with_black_box(ensemble.members().front());
    const auto writer = open_results(ensemble.members().front(), results_, given);

    std::vector<double> means(given.table.head.targets);
    std::vector<cell> added(columns.size());
    while (input_chunk chunk = next(rows_at_a_time(given.table, given.table.output.size))) {
      const dataset rows{.inputs = std::move(chunk.inputs), .black_box = std::move(chunk.black_box)};
      model.for_each(rows, [&](std::size_t row, const prediction& predicted) {
        const bool is_whole =
            count(has_missing(rows.inputs, row) || has_missing(rows.black_box, row), predicted.in_range);
        for (std::size_t k = 0; k < means.size(); ++k) means[k] = is_whole ? predicted.mean(k) : NAN;
        for (std::size_t k = 0; k < added.size(); ++k)
          added[k] = is_whole ? columns[k].value(predicted) : NAN;
        writer->write(means, file_of(chunk, row), added);
      });
    }
    writer->commit();
  }

  /// Tallies a row for the notes. Returns whether it gets a prediction.
  bool count(bool is_incomplete, bool in_range) {
    ++rows_;
    if (is_incomplete)
      ++incomplete_;
    else if (!in_range && out_of_range_++ == 0)
      first_out_of_range_ = rows_;
    return !is_incomplete;
  }

  static std::string file_of(const input_chunk& chunk, std::size_t row) {
    return chunk.files.empty() ? std::string() : chunk.files[row];
  }

  data_options data_;
  weights_options weights_;
  result_options results_;
  std::optional<double> level_;
  std::size_t rows_ = 0, incomplete_ = 0, out_of_range_ = 0, first_out_of_range_ = 0;
};

}  // namespace

std::unique_ptr<command> make_predict(arguments& declared) { return std::make_unique<predict>(declared); }

}  // namespace ingot::tool
