#include <ingot/plot/uncertainty.hpp>
#include <ingot/uncertainty/evaluate.hpp>
#include <ingot/uncertainty/predictor.hpp>
#include <nlohmann/json.hpp>

#include "tool/data_options.hpp"
#include "tool/outputs.hpp"
#include "tool/text_table.hpp"
#include "tool/weights_options.hpp"

namespace ingot::tool {
namespace {

using json = nlohmann::ordered_json;
using name_list = std::vector<std::string>;

/// Past so many classes or targets, only --json lists each.
constexpr std::size_t most_listed = 30;

struct figure {
  const char *key, *heading;
  std::optional<double> scores::* value;
};

constexpr figure figures[] = {{"accuracy", "accuracy", &scores::accuracy},
                              {"rmse", "RMSE", &scores::rmse},
                              {"mae", "MAE", &scores::mae},
                              {"r2", "R2", &scores::r2},
                              {"nll", "NLL", &scores::nll},
                              {"crps", "CRPS", &scores::crps},
                              {"brier", "Brier score", &scores::brier},
                              {"calibration_error", "calibration error", &scores::calibration_error},
                              {"coverage", "coverage", &scores::coverage},
                              {"width", "width", &scores::width},
                              {"noise_sigma", "noise sigma", &scores::noise_sigma},
                              {"model_sigma", "model sigma", &scores::model_sigma}};

/// A constant target still has its place for R², with nothing in it.
bool lists(const scores& measured, const figure& each) {
  return (measured.*each.value).has_value() || (each.value == &scores::r2 && measured.rmse);
}

json with_scores(json object, const scores& measured) {
  for (const figure& each : figures)
    if (lists(measured, each)) object[each.key] = (measured.*each.value).value_or(NAN);
  return object;
}

/// `names` are those of the classes or the targets.
void print_json(const evaluation& result, const name_list& names, double level) {
  json report = with_scores({{"rows", result.rows}}, result);
  if (result.coverage) report["interval"] = level;
  report["calibrated"] = result.calibrated;
  report["out_of_range"] = result.out_of_range;
  if (result.accuracy) {
    report["classes"] = names;
    report["confusion"] = result.confusion;
  }
  for (std::size_t target = 0; target < result.targets.size(); ++target)
    report["targets"].push_back(with_scores({{"name", names[target]}}, result.targets[target]));
  fmt::print("{}\n", report.dump(-1, ' ', false, json::error_handler_t::replace));
}

void print_classes(const evaluation& result, const name_list& classes) {
  for (const figure& each : figures)
    if (lists(result, each)) fmt::print("{}: {:.6g}\n", each.heading, *(result.*each.value));
  if (classes.size() > most_listed) return;
  text_table rows{{"actual \\ predicted"}};
  for (std::size_t actual = 0; actual < classes.size(); ++actual) {
    rows.front().push_back(classes[actual]);
    auto& row = rows.emplace_back(1, classes[actual]);
    for (const std::size_t count : result.confusion[actual]) row.push_back(fmt::to_string(count));
  }
  print_table(rows, 1);
}

void print_targets(const evaluation& result, const name_list& targets) {
  text_table rows{{"target"}};
  for (const figure& each : figures)
    if (lists(result, each)) rows.front().emplace_back(each.heading);
  const auto add = [&](const std::string& name, const scores& measured) {
    auto& row = rows.emplace_back(1, name);
    for (const figure& each : figures)
      if (lists(result, each)) row.push_back(fmt::format("{:.6g}", (measured.*each.value).value_or(NAN)));
  };
  if (targets.size() <= most_listed)
    for (std::size_t target = 0; target < targets.size(); ++target)
      add(targets[target], result.targets[target]);
  if (targets.size() > 1) add("all", result);
  print_table(rows, 1);
}

class evaluate final : public command {
 public:
  explicit evaluate(arguments& declared) : data_(declared, data_options::use::targets), weights_(declared) {
    declared.option("--interval", level_, "LEVEL", "Of the coverage and the width; by default 0.9");
    declared.option("--plot", plot_, "FILE", "Draw the bands and the reliability as .png or .svg");
    declared.flag("--json", as_json_, "Print one JSON object");
  }

  int run(const context& given) override {
    if (!plot_.empty()) {
      data_.check_not_read(plot_);
      weights_.check_not_read(plot_);
      plot::check_can_save(plot_);
    }
    const any_ensemble model = weights_.open_ensemble(given);
    const any_network& first = model.members().front();
    const dataset data = data_.read(first, given);
    const double level = level_.value_or(evaluate_options{}.level);
    const evaluation result = ingot::evaluate(model, data, {level, given.threads});
    if (level_ && !result.coverage) predictor(model, given.threads).check_level(level);
    if (!plot_.empty()) plot::save(plot_, draw(model, data, result));

    const name_list names =
        result.accuracy ? class_names(first, result.confusion.size()) : target_names(first);
    if (as_json_) {
      print_json(result, names, level);
      return success;
    }
    fmt::print("rows: {}\n", result.rows);
    if (result.out_of_range != 0) fmt::print("outside the training data's ranges: {}\n", result.out_of_range);
    if (result.coverage)
      fmt::print("{}: {:g}%{}\n", result.accuracy ? "sets" : "intervals", 100 * level,
                 result.calibrated ? "" : ", not calibrated");
    (result.accuracy ? print_classes : print_targets)(result, names);
    return success;
  }

 private:
  plot::figure draw(const any_ensemble& model, const dataset& data, const evaluation& result) const {
    constexpr std::size_t most_drawn = 8;
    plot::figure drawing{.title = model.table().name};
    for (std::size_t target = 0; target < std::min(result.targets.size(), most_drawn); ++target)
      drawing.panels.push_back(
          plot::bands(model, data, {.target = target, .level = result.calibrated ? level_ : std::nullopt}));
    if (result.calibration_error) {
      drawing.panels.push_back(plot::reliability_diagram(result.accuracy.has_value()));
      drawing.panels.back().marks.emplace_back(plot::reliability_curve(result, model.table().name));
    }
    return drawing;
  }

  data_options data_;
  weights_options weights_;
  std::optional<double> level_;
  std::filesystem::path plot_;
  bool as_json_ = false;
};

}  // namespace

std::unique_ptr<command> make_evaluate(arguments& declared) { return std::make_unique<evaluate>(declared); }

}  // namespace ingot::tool
