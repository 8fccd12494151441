#include "data/csv/sample.hpp"

#include "data/csv/number.hpp"
#include "data/limits.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

namespace ingot::io {
namespace {

constexpr std::size_t fewest_lines = 4, most_records = 500;

bool holds_enough(const text_buffer& text) {
  const std::string_view pending = text.pending();
  const std::size_t lines = std::max(std::ranges::count(pending, '\n'), std::ranges::count(pending, '\r'));
  return text.at_end() || lines >= fewest_lines || pending.size() > limits::record_bytes;
}

/// Stops at a record that cannot be split: reading reports it, if this is the right separator.
sample split_at(const text_buffer& text, char separator) {
  sample result{.separator = separator};
  std::map<std::size_t, std::size_t> records_of_width;
  for (std::size_t offset = 0, line = 1;
       offset < text.pending().size() && result.records.size() < most_records;) {
    sampled_record next;
    if (split_record(text, offset, separator, next) != split_status::complete) break;
    next.offset = std::exchange(offset, offset + next.bytes);
    next.line = std::exchange(line, line + next.lines);
    if (next.filled() == 0) continue;
    for (const std::string_view cell : next.cells) next.kinds.push_back(kind_of(cell));
    if (++records_of_width[next.cells.size()] >= records_of_width[result.width])
      result.width = next.cells.size();
    result.records.push_back(std::move(next));
  }
  return result;
}

/// The right separator gives records of one width, cuts numbers free and leaves no other separator in the
/// cells. No one sign is enough: `1,5;2,5` is regular at commas too.
double suitability(const sample& candidate) {
  if (candidate.records.empty()) return -1;
  if (candidate.width == 1) return 0;
  std::string others = ",;\t";
  std::erase(others, candidate.separator);
  double regular = 0, numbers = 0, values = 0, clean = 1;
  for (const sampled_record& one : candidate.records) {
    if (one.cells.size() != candidate.width) continue;
    ++regular;
    values += static_cast<double>(one.filled());
    for (const std::string_view cell : one.cells) {
      if (parse_displayed_number(cell, '.') || (parse_displayed_number(cell, ',') && !cell.ends_with(','))) {
        ++numbers;
      } else if (cell.find_first_of(others) != std::string_view::npos) {
        clean = 0;
      }
    }
  }
  const double regularity = regular / static_cast<double>(candidate.records.size());
  return regularity * (1 + numbers / values + clean);
}

}  // namespace

sample take_sample(text_buffer& text) {
  while (!holds_enough(text)) text.extend();
  sample best = split_at(text, ',');
  double best_suitability = suitability(best);
  for (const char separator : {';', '\t'}) {
    if (text.pending().find(separator) == std::string_view::npos) continue;
    sample candidate = split_at(text, separator);
    if (const double score = suitability(candidate); score > best_suitability) {
      best = std::move(candidate);
      best_suitability = score;
    }
  }
  return best;
}

cell_kind usual_kind(std::span<const sampled_record> records, std::size_t column) {
  std::array<std::size_t, 4> votes{};
  for (const sampled_record& one : records) {
    if (column < one.kinds.size() && one.kinds[column] != cell_kind::missing) {
      ++votes[static_cast<std::size_t>(one.kinds[column])];
    }
  }
  return static_cast<cell_kind>(std::ranges::max_element(votes) - votes.begin());
}

}  // namespace ingot::io
