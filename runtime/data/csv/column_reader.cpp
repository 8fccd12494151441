#include "data/csv/column_reader.hpp"

#include "data/classes.hpp"
#include "data/limits.hpp"
#include "data/messages.hpp"
#include "data/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace ingot::io {
namespace {

/// A number is respelled, but for a code that would suffer: 007, or one longer than a double holds.
std::string label_in(std::string_view cell, char decimal_mark) {
  const bool is_code = cell.find_first_not_of("0123456789") == std::string_view::npos &&
                       (cell.starts_with('0') || cell.size() > std::numeric_limits<double>::digits10);
  const std::optional<double> number = is_code ? std::nullopt : parse_number(cell, decimal_mark);
  return number && std::isfinite(*number) ? label_of(*number) : composed(cell);
}

}  // namespace

column_reader::column_reader(const table& file, std::size_t index, content expected)
    : index_(index), content_(expected), description_{.name = file.column_at(index).name} {
  settle(file, file.column_at(index).kind);
}

column_reader::column_reader(const table& file, std::size_t index, const column& known)
    : column_reader(file, index, known.categories.empty() ? content::numbers : content::known_categories) {
  description_ = known;
  for (const std::string& category : known.categories) {
    codes_.emplace(category, positions_.size());
    positions_.push_back(positions_.size());
  }
}

void column_reader::settle(const table& file, cell_kind usual) {
  usual_ = usual;
  if (usual == cell_kind::date && content_ != content::categories && content_ != content::known_categories) {
    refuse_file(file.path(),
                "column {} holds dates or times; leave it out, or turn it into numbers such as days",
                quote(description_.name));
  }
  if (usual == cell_kind::number && content_ == content::numbers_or_words) content_ = content::numbers;
}

double column_reader::check_category(const table& file) {
  const std::string_view cell = file.cell(index_);
  if (is_missing(cell)) return std::numeric_limits<double>::quiet_NaN();
  if (content_ == content::categories || content_ == content::known_categories) return 0;

  if (usual_ == cell_kind::missing) settle(file, kind_of(cell));
  if (usual_ == cell_kind::number) return file.number(index_);
  if (parse_number(cell, file.form().decimal_mark)) {
    ++numbers_;
  } else if (words_++ == 0) {
    first_word_ = cell;
    first_word_line_ = file.line();
  }
  return 0;
}

std::size_t column_reader::code(const table& file) {
  const std::string label = label_in(file.cell(index_), file.form().decimal_mark);
  if (const auto found = codes_.find(label); found != codes_.end()) return found->second;

  file.text(index_);
  if (content_ == content::known_categories) return codes_[label] = find_known(file, label);
  std::vector<std::string>& categories = description_.categories;
  if (categories.size() == limits::categories) {
    check_mostly_words(file);
    refuse_file(file.path(), "column {} is over the limit of {} categories; leave it out",
                quote(description_.name), limits::categories);
  }
  categories.push_back(label);
  return codes_[label] = categories.size() - 1;
}

/// A spreadsheet turns True into TRUE, so a spelling that is near only one category is that one.
std::size_t column_reader::find_known(const table& file, const std::string& label) const {
  const std::vector<std::string>& known = description_.categories;
  const auto is_near = [key = folded(label)](const std::string& category) { return folded(category) == key; };
  if (std::ranges::count_if(known, is_near) != 1) {
    file.refuse_cell(file.line(), index_,
                     fmt::format("the category {} was not seen in training, which had {}", quote(label),
                                 quoted_list(known, 20)));
  }
  return std::ranges::find_if(known, is_near) - known.begin();
}

/// The first rows can mislead: words in a column that is mostly numbers are strays, wherever they stand.
void column_reader::check_mostly_words(const table& file) const {
  if (words_ > 0 && numbers_ >= words_) file.refuse_as_number(first_word_line_, index_, first_word_);
}

void column_reader::finish(const table& file) {
  if (content_ == content::known_categories) return;
  check_mostly_words(file);

  std::vector<std::string>& categories = description_.categories;
  std::vector<std::tuple<double, std::string, std::size_t>> sorted;  // numbers by value, then words
  sorted.reserve(categories.size());
  for (std::size_t code = 0; code < categories.size(); ++code) {
    sorted.emplace_back(parse_number(categories[code], '.').value_or(HUGE_VAL), categories[code], code);
  }
  std::ranges::sort(sorted);
  positions_.resize(sorted.size());
  for (std::size_t position = 0; position < sorted.size(); ++position) {
    const auto& [value, label, code] = sorted[position];
    categories[position] = label;
    positions_[code] = position;
  }
}

std::optional<std::string> column_reader::note_lookalikes() const {
  if (content_ == content::known_categories) return {};
  std::unordered_map<std::string, const std::string*> by_folded_name;
  for (const std::string& category : description_.categories) {
    const auto [earlier, is_new] = by_folded_name.emplace(folded(category), &category);
    if (!is_new) {
      return fmt::format("column {} has both {} and {}, which count as two categories",
                         quote(description_.name), quote(*earlier->second), quote(category));
    }
  }
  return {};
}

}  // namespace ingot::io
