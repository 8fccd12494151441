#include "tool/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ingot/image/imagenet.hpp>
#include <ingot/uncertainty/row_outputs.hpp>

namespace ingot::tool {

namespace {

/// In the order of table.h.
std::vector<std::string> mixture_names(const ingot_head& head, const std::vector<std::string>& targets) {
  std::vector<std::string> names = numbered("weight", head.components);
  const auto blocks = head.kind == INGOT_HEAD_MIXTURE ? std::vector{"mean", "sigma"}
                                                      : std::vector{"location", "scale", "asymmetry"};
  for (const char* block : blocks)
    for (const std::string& part : numbered(block, head.components))
      for (const std::string& target : targets) names.push_back(fmt::format("{}_{}", target, part));
  return names;
}

}  // namespace

std::vector<std::string> class_names(const any_network& network) {
  return class_names(network, output_classes(network.table()));
}

std::vector<std::string> class_names(const any_network& network, std::size_t classes) {
  const schema& columns = network.metadata().columns;
  if (const auto labels = columns.class_labels(); labels.size() == classes && classes != 0)
    return {labels.begin(), labels.end()};
  if (resembles_imagenet_classifier(network)) return imagenet_classes();
  std::vector<std::string> names;
  if (columns.targets.empty())  // or else it was trained on probabilities
    for (std::size_t index = 0; index < classes; ++index) names.push_back(fmt::to_string(index));
  return names;
}

std::size_t predicted_class(std::span<const double> outputs) {
  if (outputs.size() == 1) return outputs[0] > 0.5 ? 1 : 0;
  return static_cast<std::size_t>(std::ranges::max_element(outputs) - outputs.begin());
}

std::vector<std::string> numbered(std::string_view stem, std::size_t count) {
  if (count == 1) return {std::string(stem)};
  std::vector<std::string> names(count);
  for (std::size_t index = 0; index < count; ++index) names[index] = fmt::format("{}_{}", stem, index);
  return names;
}

std::vector<std::string> target_names(const any_network& network) {
  const schema& columns = network.metadata().columns;
  const std::size_t count = network.table().head.targets;
  std::vector<std::string> names;
  names.reserve(columns.targets.size());
  for (const column& target : columns.targets) names.push_back(target.name);
  if (names.empty() && internal::can_reconstruct(network.table()))
    for (const auto& [name, categories] : columns.features) {
      if (categories.empty()) names.push_back(name);
      for (const std::string& category : categories) names.push_back(fmt::format("{}_{}", name, category));
    }
  return names.size() == count ? names : numbered("output", count);
}

std::vector<std::string> output_names(const any_network& network) {
  const ingot_table& table = network.table();
  const std::vector<std::string> targets = target_names(network);
  if (is_mixture(table.head)) return mixture_names(table.head, targets);
  std::vector<std::string> names;
  if (table.head.kind == INGOT_HEAD_QUANTILES)
    for (const double level : std::span(table.head.levels, table.head.components))
      names.push_back(quantile_name(targets.front(), level));
  else if (table.head.kind != INGOT_HEAD_SIGMA)
    names = targets;
  if (table.head.kind == INGOT_HEAD_SIGMA || table.head.kind == INGOT_HEAD_NORMAL)
    for (const std::string& target : targets) names.push_back(target + "_sigma");
  return names.size() == table.output.size ? names : numbered("output", table.output.size);
}

std::string quantile_name(std::string_view target, double level) {
  return fmt::format("{}_q{:g}", target, level);
}

std::size_t rows_at_a_time(const ingot_table& table, std::size_t output_width) {
  constexpr std::size_t values = 1 << 18, fewest = 16;
  return std::max(values / (table.input.size + output_width), fewest);
}

std::vector<double> predict_rows(any_network& network, const samples& inputs, std::string_view tap) {
  const std::size_t outputs = (tap.empty() ? network.table().output : network.tap(tap).shape).size;
  const auto run = [&]<class Real>(std::span<const Real> rows) {
    std::vector<Real> results(inputs.rows() * outputs);
    tap.empty() ? network.predict(rows, results) : network.predict_until(tap, rows, results);
    return std::vector<double>(results.begin(), results.end());
  };
  if (inputs.origins.empty() && !network.scaling().changes_outputs()) return run(std::span(inputs.values));
  std::vector<double> rows(inputs.values.size());
  inputs.copy_rows(0, rows);
  return run(std::span<const double>(rows));
}

}  // namespace ingot::tool
