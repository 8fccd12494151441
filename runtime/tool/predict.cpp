#include <algorithm>
#include <cmath>

#include "tool/data_options.hpp"
#include "tool/outputs.hpp"
#include "tool/result_writer.hpp"
#include "tool/weights_options.hpp"

namespace ingot::tool {
namespace {

class predict final : public command {
 public:
  explicit predict(arguments& declared) : data_(declared, data_options::use::inputs), weights_(declared) {
    declared.option("--out", results_.out, "FILE", "A .csv or .npy file; by default CSV on standard output");
    declared.option("--until", results_.tap, "TAP", "Give the values at this tap, such as logits");
  }

  int run(const context& given) override {
    data_.check_not_read(results_.out);
    weights_.check_not_read(results_.out);
    any_network network = weights_.open(given);
    const input_stream next = data_.stream(network);
    results_.are_images = data_.is_images();
    const auto writer = open_results(network, results_, given);

    const std::size_t inputs = given.table.input.size;
    const std::size_t outputs =
        (results_.tap.empty() ? given.table.output : network.tap(results_.tap).shape).size;
    const std::string no_file;
    std::size_t incomplete = 0;
    while (const input_chunk chunk = next(rows_at_a_time(given.table, outputs))) {
      const std::size_t rows = chunk.inputs.rows();
      std::vector<double> results = predict_rows(network, chunk.inputs, 0, rows, results_.tap);
      for (std::size_t row = 0; row < rows; ++row) {
        const auto result = std::span(results).subspan(row * outputs, outputs);
        if (std::ranges::any_of(std::span(chunk.inputs.values).subspan(row * inputs, inputs),
                                [](float value) { return std::isnan(value); })) {
          std::ranges::fill(result, NAN);
          ++incomplete;
        }
        writer->write(result, chunk.files.empty() ? no_file : chunk.files[row]);
      }
    }
    writer->commit();
    if (incomplete != 0)
      given.note("{} with a missing value got no prediction", io::count_of(incomplete, "row"));
    return success;
  }

 private:
  data_options data_;
  weights_options weights_;
  result_options results_;
};

}  // namespace

std::unique_ptr<command> make_predict(arguments& declared) { return std::make_unique<predict>(declared); }

}  // namespace ingot::tool
