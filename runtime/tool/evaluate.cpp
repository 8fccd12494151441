#include <nlohmann/json.hpp>

#include "network/data_checks.hpp"
#include "tool/data_options.hpp"
#include "tool/outputs.hpp"
#include "tool/scores.hpp"
#include "tool/text_table.hpp"
#include "tool/weights_options.hpp"

namespace ingot::tool {
namespace {

using json = nlohmann::ordered_json;

/// Past so many classes or targets, only --json lists each.
constexpr std::size_t most_listed = 30;

/// Calls `visit(row, outputs)` for each row.
template <class Visit>
void for_each_prediction(any_network& network, const dataset& data, Visit visit) {
  const std::size_t width = network.table().output.size, most = rows_at_a_time(network.table(), width);
  for (std::size_t first = 0; first < data.rows(); first += most) {
    const std::size_t count = std::min(most, data.rows() - first);
    const std::vector<double> outputs = predict_rows(network, data.inputs, first, count);
    for (std::size_t row = 0; row < count; ++row)
      visit(first + row, std::span(outputs).subspan(row * width, width));
  }
}

/// Makes each target the index of its class among the network's `classes`.
void match_classes(dataset& data, const any_network& network, const std::vector<std::string>& classes) {
  const auto labels = data.schema.class_labels();
  const bool are_named = !network.metadata().columns.class_labels().empty();
  if (labels.empty()) {
    const auto is_index = [&](float value) {
      return value >= 0 && value < static_cast<float>(classes.size());
    };
    if (data.targets.origins.empty() && std::ranges::all_of(data.targets.values, is_index)) data.schema = {};
  }
  if (labels.empty() || !are_named) return make_classes(data, classes.size());
  if (std::ranges::equal(labels, classes)) return;
  for (float& target : data.targets.values) {
    const std::string& label = labels[static_cast<std::size_t>(target)];
    const auto found = std::ranges::find(classes, label);
    if (found == classes.end())
      io::refuse("{} is none of the classes: {}", io::quote(label), io::quoted_list(classes));
    target = static_cast<float>(found - classes.begin());
  }
}

json score_classes(any_network& network, dataset& data, const std::vector<std::string>& classes) {
  match_classes(data, network, classes);
  confusion_matrix confusion(classes.size());
  for_each_prediction(network, data, [&](std::size_t row, std::span<const double> outputs) {
    confusion.add(predicted_class(outputs), static_cast<std::size_t>(data.targets.values[row]));
  });
  return {{"rows", data.rows()},
          {"accuracy", confusion.accuracy()},
          {"classes", classes},
          {"confusion", confusion.counts()}};
}

json score_numbers(any_network& network, const dataset& data) {
  const ingot_table& table = network.table();
  const std::vector<std::string> names = target_names(network);
  const samples& targets = data.targets.empty() ? data.inputs : data.targets;
  const bool is_boxed = table.head.kind == INGOT_HEAD_SIGMA;
  if (table.output.size != names.size() && table.head.kind != INGOT_HEAD_NORMAL)
    io::refuse("the head of {} gives no single prediction to evaluate", table.name);
  internal::check_target_is_numbers(data);
  internal::check_part(targets, data.rows(), names.size(), "target");
  if (is_boxed) internal::check_part(data.black_box, data.rows(), names.size(), "black box");

  std::vector<regression_score> scores(names.size());
  for_each_prediction(network, data, [&](std::size_t row, std::span<const double> outputs) {
    for (std::size_t target = 0; target < scores.size(); ++target)
      scores[target].add(is_boxed ? data.black_box.at(row, target) : outputs[target],
                         targets.at(row, target));
  });

  json each = json::array();
  double squares = 0, mae = 0, r2 = 0, varying = 0;
  for (std::size_t target = 0; target < scores.size(); ++target) {
    const regression_score& score = scores[target];
    each.push_back(
        {{"name", names[target]}, {"rmse", score.rmse()}, {"mae", score.mae()}, {"r2", score.r2()}});
    squares += score.rmse() * score.rmse();
    mae += score.mae();
    if (std::isnan(score.r2())) continue;
    r2 += score.r2();
    ++varying;
  }
  const auto count = static_cast<double>(scores.size());
  return {{"rows", data.rows()},
          {"rmse", std::sqrt(squares / count)},
          {"mae", mae / count},
          {"r2", r2 / varying},
          {"targets", each}};
}

void print_confusion(const json& report) {
  const json& classes = report["classes"];
  text_table rows{{"actual \\ predicted"}};
  for (std::size_t actual = 0; actual < classes.size(); ++actual) {
    rows.front().push_back(classes[actual]);
    auto& row = rows.emplace_back(1, classes[actual].get<std::string>());
    for (const json& count : report["confusion"][actual]) row.push_back(count.dump());
  }
  print_table(rows, 1);
}

void print(const json& report) {
  const auto number = [](const json& value) { return fmt::format("{:.6g}", value.get<double>()); };
  fmt::print("rows: {}\n", report["rows"].dump());
  if (report.contains("accuracy")) {
    fmt::print("accuracy: {}\n", number(report["accuracy"]));
    if (report["classes"].size() <= most_listed) print_confusion(report);
    return;
  }
  text_table rows{{"target", "RMSE", "MAE", "R2"}};
  const auto add = [&](const std::string& name, const json& score) {
    rows.push_back({name, number(score["rmse"]), number(score["mae"]), number(score["r2"])});
  };
  const json& targets = report["targets"];
  if (targets.size() <= most_listed)
    for (const json& target : targets) add(target["name"], target);
  if (targets.size() > 1) add("all", report);
  print_table(rows, 1);
}

class evaluate final : public command {
 public:
  explicit evaluate(arguments& declared) : data_(declared, data_options::use::targets), weights_(declared) {
    declared.flag("--json", as_json_, "Print one JSON object");
  }

  int run(const context& given) override {
    any_network network = weights_.open(given);
    dataset data = data_.read(network, given);
    internal::check_inputs(given.table, data);
    const std::vector<std::string> classes = class_names(network);
    const json report = !classes.empty() && data.targets.width() == 1 ? score_classes(network, data, classes)
                                                                      : score_numbers(network, data);
    if (as_json_)
      fmt::print("{}\n", report.dump(-1, ' ', false, json::error_handler_t::replace));
    else
      print(report);
    return success;
  }

 private:
  data_options data_;
  weights_options weights_;
  bool as_json_ = false;
};

}  // namespace

std::unique_ptr<command> make_evaluate(arguments& declared) { return std::make_unique<evaluate>(declared); }

}  // namespace ingot::tool
