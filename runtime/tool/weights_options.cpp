#include "tool/weights_options.hpp"

#include <fstream>
#include <ingot/data/output_file.hpp>
#include <ingot/image/imagenet.hpp>
#include <sstream>

#include "tool/outputs.hpp"

namespace ingot::tool {
namespace {

/// One name a line, with any line ending. Blank lines do not count.
std::vector<std::string> read_labels(const std::filesystem::path& path, std::size_t classes) {
  std::ifstream file(path);
  if (!file || std::filesystem::is_directory(path)) io::refuse("cannot read the labels in {}", path.string());
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF", blank = " \t";
  std::vector<std::string> labels;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (line.find('\0') != std::string::npos) io::refuse_file(path, "this is not UTF-8 text");
    std::istringstream parts(line + '\r');
    for (std::string label; std::getline(parts, label, '\r');) {
      label.erase(label.find_last_not_of(blank) + 1).erase(0, label.find_first_not_of(blank));
      if (!label.empty()) labels.push_back(label);
    }
  }
  if (labels.size() != classes)
    io::refuse_file(path, "it names {}, but the model has {} classes", io::count_of(labels.size(), "label"),
                    classes);
  return labels;
}

/// Fills in whichever of the two lists the user left out.
channel_units completed(channel_units units) {
  if (units.offsets.empty()) units.offsets.assign(units.spreads.size(), 0);
  if (units.spreads.empty()) units.spreads.assign(units.offsets.size(), 1);
  return units;
}

}  // namespace

import_options::import_options(arguments& declared) {
  declared.option("--labels", labels_, "FILE", "The classes' names, one a line, if the weights have none");
  declared.option("--input-mean", units_.inputs.offsets, "A,B,...",
                  "For imported weights: subtract from the inputs");
  declared.option("--input-std", units_.inputs.spreads, "A,B,...", "Then divide the inputs by these");
  declared.option("--target-mean", units_.targets.offsets, "A,B,...", "What was subtracted from the targets");
  declared.option("--target-std", units_.targets.spreads, "A,B,...", "What the targets were then divided by");
}

void import_options::apply(any_network& network, const std::filesystem::path& weights,
                           const context& given) const {
  if (gives_scaling()) {
    if (network.metadata().scaling != scaling{})
      io::refuse("{} has its own scaling, so it takes no means or deviations", weights.string());
    network.set_scaling({.inputs = completed(units_.inputs), .targets = completed(units_.targets)});
  } else if (network.metadata().imported) {
    const bool assumes_names = labels_.empty() && resembles_imagenet_classifier(network);
    given.note("{} has no metadata from Ingot, so it brings no scaling{}{}", weights.string(),
               network.metadata().image_recipe ? "; images are prepared as the model declares" : "",
               assumes_names ? ", and with no --labels the classes get ImageNet's names" : "");
  }

  if (labels_.empty()) return;
  const std::size_t classes = output_classes(network.table());
  if (classes == 0) io::refuse("--labels names classes, but {} is not a classifier", network.table().name);
  metadata named = network.metadata();
  auto labels = read_labels(labels_, classes);
  if (const auto own = named.columns.class_labels(); own.empty())
    named.columns.targets = {{"class", std::move(labels)}};
  else if (!std::ranges::equal(own, labels))
    io::refuse("{} has other names for its classes than {}", weights.string(), labels_.string());
  network.set_metadata(std::move(named));
}

void import_options::apply(any_ensemble& ensemble, const std::filesystem::path& weights,
                           const context& given) const {
  any_network described = ensemble.members().front();
  described.set_metadata(ensemble.metadata());
  apply(described, weights, given);
  ensemble.set_metadata(described.metadata());
}

any_ensemble weights_options::open_ensemble(const context& given) const {
  any_ensemble ensemble(given.table, file_, given.threads);
  imported_.apply(ensemble, file_, given);
  if (!member_) return ensemble;
  if (*member_ >= ensemble.size())
    io::refuse("{} has no member {}: it holds {}, counted from 0", file_.string(), *member_,
               io::count_of(ensemble.size(), "network"));
  return ensemble.members()[*member_];
}

any_network weights_options::open(const context& given) const {
  if (member_) return open_ensemble(given).members().front();
  any_network network(given.table, file_, given.threads);
  imported_.apply(network, file_, given);
  return network;
}

void weights_options::check_not_read(const std::filesystem::path& output) const {
  check_not_input(output, file_);
  check_not_input(output, imported_.labels_file());
}

}  // namespace ingot::tool
