#pragma once

#include <ingot/data/schema.hpp>
#include "data/csv/table.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace ingot::io {

/// Turns the cells of one column into doubles: numbers as they are, and categories as codes.
class column_reader {
 public:
  enum class content {
    numbers,
    numbers_or_words,  // whichever most cells hold; words are categories
    labels,            // the same, but numbers are categories too
    categories,        // every value is one
    known_categories   // those of an earlier table
  };

  column_reader(const table& file, std::size_t index, content expected);
  column_reader(const table& file, std::size_t index, const column& known);

  std::size_t index() const { return index_; }

  /// NaN if the cell is missing. A category is 0 for now: see `code`.
  double check(const table& file) {
    return content_ == content::numbers ? file.number(index_) : check_category(file);
  }

  bool is_categorical() const { return content_ != content::numbers; }
  /// Apart from `check`, so that a row that is left out adds no category.
  std::size_t code(const table& file);

  /// Call after the last row. Sorts any new categories.
  void finish(const table& file);
  const column& description() const { return description_; }
  /// Names two new categories that differ only in letter case or spacing, if there are any.
  std::optional<std::string> note_lookalikes() const;
  /// Where the category with this code is in the description.
  std::size_t position(std::size_t code) const { return positions_[code]; }

 private:
  void settle(const table& file, cell_kind usual);
  double check_category(const table& file);
  std::size_t find_known(const table& file, const std::string& label) const;
  void check_mostly_words(const table& file) const;

  std::size_t index_;
  content content_;
  cell_kind usual_ = cell_kind::missing;
  column description_;
  std::unordered_map<std::string, std::size_t> codes_;
  std::vector<std::size_t> positions_;
  std::size_t numbers_ = 0, words_ = 0, first_word_line_ = 0;
  std::string first_word_;
};

}  // namespace ingot::io
