#pragma once

#include <filesystem>
#include <ingot/explain/attribution.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "tool/command.hpp"

namespace ingot::tool {

struct explanation {
  std::span<const double> row;
  const attribution& shares;
  std::optional<deletion_curve> deletion;
  std::string file;  ///< for an image
};

/// Writes explanations a row at a time. Nothing appears in a file until `commit`.
class explanation_writer {
 public:
  explanation_writer() = default;
  explanation_writer(const explanation_writer&) = delete;
  explanation_writer& operator=(const explanation_writer&) = delete;
  virtual ~explanation_writer() = default;

  virtual void write(const explanation& one) = 0;
  virtual void commit() = 0;
};

enum class explanation_format { table, array, picture };

/// By the extension; no name means a table on standard output. Throws if the file could not be written.
explanation_format format_of(const std::filesystem::path& out);

struct destination {
  std::filesystem::path path{};
  explanation_format format = explanation_format::table;
};

/// A picture shows one row.
std::unique_ptr<explanation_writer> open_explanations(const any_network& network, const destination& out,
                                                      std::string_view method, const context& given);

/// `measure` says what the importances are.
void write_importances(const any_network& network, const destination& out, const attribution& shares,
                       const std::string& measure);

/// The class that each output stands for, or else the output's own name.
std::vector<std::string> explainable_names(const any_network& network);

/// Such as "logit of Adelie" or "body_mass_g".
std::string name_of(const any_network& network, std::span<const std::string> names, quantity explained);

}  // namespace ingot::tool
