#pragma once

#include <filesystem>
#include <ingot/any_network.hpp>
#include <ingot/uncertainty/ensemble.hpp>
#include <optional>
#include <vector>

#include "tool/command.hpp"

namespace ingot::tool {

/// The flags that say what imported weights cannot: their scaling and the names of their classes.
class import_options {
 public:
  explicit import_options(arguments& declared);

  /// Applies the flags to a network that was read from `weights`, if from anywhere.
  void apply(any_network& network, const std::filesystem::path& weights, const context& given) const;
  void apply(any_ensemble& ensemble, const std::filesystem::path& weights, const context& given) const;

  const std::filesystem::path& labels_file() const { return labels_; }
  bool gives_scaling() const { return units_ != scaling{}; }

 private:
  scaling units_;
  std::filesystem::path labels_;
};

/// `--weights`, with the flags above.
class weights_options {
 public:
  explicit weights_options(arguments& declared) : imported_(declared) {
    declared.required("--weights", file_, "The weights, as safetensors");
    declared.option("--member", member_, "N", "Take only this member of an ensemble, counting from 0");
  }

  any_network open(const context& given) const;
  /// One network's file gives an ensemble of one.
  any_ensemble open_ensemble(const context& given) const;

  const import_options& imported() const { return imported_; }

  /// Throws if `output` is one of the files that `open` reads.
  void check_not_read(const std::filesystem::path& output) const;

 private:
  std::filesystem::path file_;
  std::optional<std::size_t> member_;
  import_options imported_;
};

}  // namespace ingot::tool
