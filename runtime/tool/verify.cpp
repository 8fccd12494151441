#include <cmath>

#include "tool/data_options.hpp"
#include "tool/outputs.hpp"
#include "tool/weights_options.hpp"

namespace ingot::tool {
namespace {

/// The largest difference from the expected values, and where it is.
struct comparison {
  double difference = 0, largest = 0;
  std::size_t row = 0, column = 0;
  double got = 0, expected = 0;

  void add(const std::vector<double>& values, const samples& wanted, std::size_t first_row) {
    const std::size_t width = wanted.width();
    for (std::size_t index = 0; index < values.size(); ++index) {
      const double value = values[index], want = wanted.origin(index % width) + wanted.values[index];
      if (std::isfinite(want)) largest = std::max(largest, std::abs(want));
      if (value == want || (std::isnan(value) && std::isnan(want))) continue;
      const double apart = std::isnan(value - want) ? HUGE_VAL : std::abs(value - want);
      if (apart > difference) *this = {apart, largest, first_row + index / width, index % width, value, want};
    }
  }

  double relative() const { return difference == 0 ? 0 : difference / largest; }
};

class verify final : public command {
 public:
  explicit verify(arguments& declared) : weights_(declared) {
    declared.required("INPUTS", inputs_, "A .npy or IDX array of inputs");
    declared.required("--expect", expected_, "What the other framework gave for them: outputs or logits");
    declared.option("--tolerance", tolerance_, "T",
                    "Relative to the largest expected value; by default 1e-4");
  }

  int run(const context& given) override {
    const ingot_table& table = given.table;
    any_network network = weights_.open(given);
    const input_stream inputs = stream_array(inputs_, table.input),
                       expected = stream_array(expected_, table.output);
    // PyTorch's classifiers mostly stop before the softmax or the sigmoid.
    const bool has_logits = internal::has_logits(table);
    const std::size_t most = rows_at_a_time(table, table.output.size);

    comparison outputs, logits;
    std::size_t rows = 0;
    for (;;) {
      const samples given_rows = inputs(most).inputs, wanted = expected(most).inputs;
      const std::size_t count = given_rows.rows();
      if (count != wanted.rows())
        io::refuse("{} has {} rows than {}", expected_.string(), wanted.rows() < count ? "fewer" : "more",
                   inputs_.string());
      if (count == 0) break;
      outputs.add(predict_rows(network, given_rows), wanted, rows);
      if (has_logits) logits.add(predict_rows(network, given_rows, "logits"), wanted, rows);
      rows += count;
    }
    if (rows == 0) io::refuse_file(inputs_, "there are no rows to compare");

    const bool are_logits = has_logits && logits.relative() < outputs.relative();
    const comparison& closest = are_logits ? logits : outputs;
    const bool agrees = closest.relative() <= tolerance_;
    fmt::print(
        "The {} of {} {}: the largest difference is {:.3g}, or {:.3g} of the largest value ({:g} is "
        "allowed).\n",
        are_logits ? "logits" : "outputs", io::count_of(rows, "row"), agrees ? "match" : "DO NOT match",
        closest.difference, closest.relative(), tolerance_);
    if (!agrees)
      fmt::print("At [{}, {}] the network gives {:.9g}, and {:.9g} is expected.\n", closest.row,
                 closest.column, closest.got, closest.expected);
    return agrees ? success : mismatch;
  }

 private:
  weights_options weights_;
  std::filesystem::path inputs_, expected_;
  double tolerance_ = 1e-4;
};

}  // namespace

std::unique_ptr<command> make_verify(arguments& declared) { return std::make_unique<verify>(declared); }

}  // namespace ingot::tool
