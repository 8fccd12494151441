#include <cmath>
#include <ingot/data/output_file.hpp>
#include <ingot/uncertainty/calibrate.hpp>

#include "tool/data_options.hpp"
#include "tool/weights_options.hpp"

namespace ingot::tool {
namespace {

constexpr std::array<std::string_view, 3> method_names{"none", "temperature", "dirichlet"};

class calibrate final : public command {
 public:
  explicit calibrate(arguments& declared) : data_(declared, data_options::use::targets), weights_(declared) {
    declared.required("--out", out_, "Where to save the weights with their new calibration");
    declared.choice<calibration_method>("--method", options_.method, method_names,
                                        "For a classifier's probabilities; by default temperature");
  }

  int run(const context& given) override {
    check_writable(out_);
    data_.check_not_read(out_);
    check_not_input(out_, weights_.imported().labels_file());
    any_ensemble model = weights_.open_ensemble(given);
    const dataset data = data_.read(model.members().front(), given);
    options_.threads = given.threads;
    ingot::calibrate(model, data, options_);
    model.save(out_);

    const calibration& measured = model.metadata().calibration;
    const auto scores = static_cast<double>(measured.score_count);
    fmt::print("Saved {}, calibrated on {} for levels up to {:g}.\n", out_.string(),
               io::count_of(measured.rows, "row"), std::floor(1e4 * scores / (scores + 1) + 1e-6) / 1e4);
    if (measured.temperature != 1) fmt::print("The temperature is {:.4g}.\n", measured.temperature);
    return success;
  }

 private:
  data_options data_;
  weights_options weights_;
  calibrate_options options_;
  std::filesystem::path out_;
};

}  // namespace

std::unique_ptr<command> make_calibrate(arguments& declared) { return std::make_unique<calibrate>(declared); }

}  // namespace ingot::tool
