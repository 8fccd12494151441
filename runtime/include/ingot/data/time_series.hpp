#pragma once

#include <cstddef>
#include <filesystem>
#include <ingot/data/samples.hpp>
#include <span>
#include <string>
#include <vector>

namespace ingot {

struct time_series {
  std::string name{};
  std::vector<double> values{};  ///< in order of time
};

/// The columns of a table in long form, which has a row for each series and date.
struct series_columns {
  std::string name{}, date{}, value{};
};

/// The series in order of name, whatever the order of the rows. A row with no value is left out, so its
/// series is shorter. One with no name or no date is refused, and so are two for one series and time, and
/// two spellings of one name.
std::vector<time_series> read_series(const std::filesystem::path& path, const series_columns& columns);

/// A row for each run of `length` values that starts at a multiple of `stride`, series by series.
samples sliding_windows(std::span<const time_series> all, std::size_t length, std::size_t stride = 1);

}  // namespace ingot
