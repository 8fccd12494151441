#pragma once

#include <ingot/data/output_file.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace ingot {

/// Writes RFC 4180 CSV cell by cell. Atomic: nothing appears until `commit`. For standard output, give the
/// path /dev/stdout.
class csv_writer {
 public:
  csv_writer(const std::filesystem::path& path, std::span<const std::string> header);

  /// The shortest digits that read back as the same value. NaN is an empty cell.
  void number(float value);
  void number(double value);
  /// Text that a spreadsheet would run as a formula gets a leading apostrophe.
  void text(std::string_view value);
  void empty();
  void end_row();
  void commit();

 private:
  void start_cell();
  template <class Number>
  void append_number(Number value);

  output_file file_;
  std::string pending_;
  std::size_t row_start_ = 0, cells_in_row_ = 0;
};

}  // namespace ingot
