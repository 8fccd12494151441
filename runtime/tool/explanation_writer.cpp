#include "tool/explanation_writer.hpp"

#include <cmath>
#include <ingot/data/array.hpp>
#include <ingot/data/csv_writer.hpp>
#include <ingot/plot/attribution.hpp>

#include "data/text.hpp"
#include "explain/quantity.hpp"
#include "tool/outputs.hpp"

namespace ingot::tool {
namespace {

namespace fs = std::filesystem;
using name_list = std::vector<std::string>;

/// A table's features, or else such as "input_0_3_5".
name_list share_names(const any_network& network, const attribution& shares) {
  if (name_list features = feature_names(network); !features.empty()) return features;
  name_list names{"input"};
  for (const std::size_t extent : shares.shape) {
    name_list longer;
    for (const std::string& stem : names)
      for (std::size_t i = 0; i < extent; ++i) longer.push_back(fmt::format("{}_{}", stem, i));
    names = std::move(longer);
  }
  return names;
}

std::vector<double> share_cells(const any_network& network, const std::vector<double>& values) {
  return network.table().input.rank == 1 ? by_feature(network, values) : values;
}

/// Such as "logit of Adelie = 4.2, from 0.1 at the baseline".
std::string summary_of(const any_network& network, const explanation& one) {
  const attribution& shares = one.shares;
  std::string text = name_of(network, explainable_names(network), shares.explained);
  if (!std::isfinite(shares.value)) return text + " is missing";
  text += fmt::format(" = {:.6g}", shares.value);
  if (shares.baseline_value) text += fmt::format(", from {:.6g} at the baseline", *shares.baseline_value);
  return text;
}

class table_of_explanations final : public explanation_writer {
 public:
  table_of_explanations(const any_network& network, fs::path out, const context& given)
      : network_(network), out_(std::move(out)), given_(given), names_(explainable_names(network)) {}

  void write(const explanation& one) override {
    if (!csv_) open(one);
    const attribution& shares = one.shares;
    if (!one.file.empty()) csv_->text(one.file);
    double size = 0;
    if (has_shares_)
      for (const auto* values : {&shares.values, &shares.standard_errors})
        for (const double value : share_cells(network_, *values)) {
          csv_->number(value == 0 ? 0 : static_cast<float>(value));  // never "-0"
          size += std::abs(value);
        }
    csv_->text(std::isnan(shares.value) ? "" : name_of(network_, names_, shares.explained));
    for (const auto& [name, value] : totals(one)) {
      // A float would blur a value that lies far from zero for the size of its shares.
      if (has_shares_ && name.ends_with("value") && std::abs(value) > 1e4 * size)
        csv_->number(value);
      else
        csv_->number(static_cast<float>(value));
    }
    csv_->end_row();
  }

  void commit() override { csv_->commit(); }

 private:
  static std::vector<std::pair<std::string_view, double>> totals(const explanation& one) {
    const attribution& shares = one.shares;
    std::vector<std::pair<std::string_view, double>> cells{{"explained_value", shares.value}};
    if (shares.baseline_value) cells.emplace_back("baseline_value", *shares.baseline_value);
    if (shares.gap) cells.emplace_back("completeness_gap", *shares.gap);
    if (shares.steps != 0) cells.emplace_back("ig_steps", shares.steps);
    if (one.deletion)
      cells.insert(cells.end(), {{"deletion_area", one.deletion->area},
                                 {"random_deletion_area", one.deletion->area_at_random}});
    return cells;
  }

  void open(const explanation& first) {
    has_shares_ = first.file.empty() || !out_.empty();
    if (!has_shares_) given_.note("for an image's map, give --out FILE.png or FILE.npy");
    name_list header;
    if (!first.file.empty()) header.emplace_back("file");
    const name_list names = has_shares_ ? share_names(network_, first.shares) : name_list();
    header.insert(header.end(), names.begin(), names.end());
    if (!first.shares.standard_errors.empty())
      for (const std::string& name : names) header.push_back(name + "_standard_error");
    header.emplace_back("explained");
    for (const auto& [name, value] : totals(first)) header.emplace_back(name);
    csv_.emplace(or_standard_output(out_), header);
  }

  const any_network& network_;
  fs::path out_;
  const context& given_;
  name_list names_;
  bool has_shares_ = true;
  std::optional<csv_writer> csv_;
};

/// The file has room for the shares alone, so the first rows' values are noted.
class array_of_explanations final : public explanation_writer {
 public:
  array_of_explanations(const any_network& network, fs::path out, const context& given)
      : network_(network), out_(std::move(out)), given_(given) {}

  void write(const explanation& one) override {
    constexpr std::size_t most_noted = 5;
    if (!file_) file_.emplace(out_, one.shares.shape);
    file_->write(std::vector<float>(one.shares.values.begin(), one.shares.values.end()));
    if (++rows_ > most_noted) return;
    given_.note("{}{}{}", one.file.empty() ? "" : one.file + ": ", summary_of(network_, one),
                one.deletion ? fmt::format("; deletion area {:.4g}, at random {:.4g}", one.deletion->area,
                                           one.deletion->area_at_random)
                             : "");
  }

  void commit() override { file_->commit(); }

 private:
  const any_network& network_;
  fs::path out_;
  const context& given_;
  std::size_t rows_ = 0;
  std::optional<npy_writer> file_;
};

constexpr std::size_t picture_width = 720, picture_height = 520;

class picture_of_explanation final : public explanation_writer {
 public:
  picture_of_explanation(const any_network& network, fs::path out, std::string_view method)
      : network_(network), out_(std::move(out)), method_(method) {}

  void write(const explanation& one) override {
    drawing_.title = summary_of(network_, one);
    drawing_.panels = {plot::attribution_panel(network_, one.row, one.shares)};
    drawing_.panels[0].title = method_;
    if (auto input = plot::series_panel(network_, one.row)) {
      drawing_.panels.insert(drawing_.panels.begin(), std::move(*input));
      drawing_.columns = 1;
      drawing_.panel_height = picture_height * 2 / 3;
    }
    if (one.deletion) drawing_.panels.push_back(plot::deletion_panel(*one.deletion));
  }

  void commit() override { plot::save(out_, drawing_); }

 private:
  const any_network& network_;
  fs::path out_;
  std::string method_;
  plot::figure drawing_{.panel_width = picture_width, .panel_height = picture_height};
};

}  // namespace

explanation_format format_of(const fs::path& out) {
  const std::string extension = io::extension_of(out);
  if (extension == ".png" || extension == ".svg") {
    plot::check_can_save(out);
    return explanation_format::picture;
  }
  if (!extension.empty() && extension != ".csv" && extension != ".npy")
    io::refuse("--out must end in .csv, .npy, .png or .svg, not {}", extension);
  if (!out.empty()) check_writable(out);
  return extension == ".npy" ? explanation_format::array : explanation_format::table;
}

std::unique_ptr<explanation_writer> open_explanations(const any_network& network, const destination& out,
                                                      std::string_view method, const context& given) {
  if (out.format == explanation_format::picture)
    return std::make_unique<picture_of_explanation>(network, out.path, method);
  if (out.format == explanation_format::array)
    return std::make_unique<array_of_explanations>(network, out.path, given);
  return std::make_unique<table_of_explanations>(network, out.path, given);
}

void write_importances(const any_network& network, const destination& out, const attribution& shares,
                       const std::string& measure) {
  if (out.format == explanation_format::array)
    return write_npy(out.path, std::vector<float>(shares.values.begin(), shares.values.end()), shares.shape);
  if (out.format == explanation_format::picture) {
    plot::panel drawing = plot::attribution_panel(network, std::span<const double>(), shares);
    drawing.title = measure;
    return plot::save(out.path, {.title = "Permutation importance",
                                 .panels = {drawing},
                                 .panel_width = picture_width,
                                 .panel_height = picture_height});
  }
  const name_list names = share_names(network, shares);
  const auto values = share_cells(network, shares.values),
             errors = share_cells(network, shares.standard_errors);
  csv_writer csv(or_standard_output(out.path), name_list{"feature", "importance", "standard_error"});
  for (std::size_t i = 0; i < names.size(); ++i) {
    csv.text(names[i]);
    csv.number(static_cast<float>(values[i]));
    csv.number(static_cast<float>(errors[i]));
    csv.end_row();
  }
  csv.commit();
}

name_list explainable_names(const any_network& network) {
  name_list classes = class_names(network);
  if (classes.empty()) return output_names(network);
  // A lone sigmoid is the second class's probability.
  if (network.table().output.size == 1) classes.erase(classes.begin());
  return classes;
}

std::string name_of(const any_network& network, std::span<const std::string> names, quantity explained) {
  if (explained.of == quantity::kind::mixture_mean) return "mean of " + target_names(network).front();
  const std::string& name = names[explained.index];
  if (explained.of == quantity::kind::logit) return "logit of " + name;
  return internal::is_classifier(network.table()) ? "probability of " + name : name;
}

}  // namespace ingot::tool
