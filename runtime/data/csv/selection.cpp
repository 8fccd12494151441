#include "data/csv/selection.hpp"

#include "data/classes.hpp"
#include "data/messages.hpp"

#include <algorithm>
#include <set>

namespace ingot::io {
namespace {

using content = column_reader::content;
using indices = std::vector<std::size_t>;

std::vector<std::string> names_of(const std::vector<column>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const column& one : columns) names.push_back(one.name);
  return names;
}

std::vector<column_reader> readers_of(const table& file, const std::vector<column>& known) {
  std::vector<column_reader> readers;
  for (const std::size_t index : file.find_columns(names_of(known))) {
    readers.emplace_back(file, index, known[readers.size()]);
  }
  return readers;
}

std::vector<column> descriptions_of(const std::vector<column_reader>& readers) {
  std::vector<column> columns;
  columns.reserve(readers.size());
  for (const column_reader& reader : readers) columns.push_back(reader.description());
  return columns;
}

indices remaining_columns(const table& file, const indices& targets, const indices& black_box) {
  std::set<std::size_t> taken(targets.begin(), targets.end());
  taken.insert(black_box.begin(), black_box.end());
  indices remaining;
  for (std::size_t j = 0; j < file.form().columns.size(); ++j) {
    if (!file.column_at(j).is_filler && !taken.contains(j)) remaining.push_back(j);
  }
  if (remaining.empty()) refuse_file(file.path(), "no column is left to be a feature");
  return remaining;
}

/// Each must be found again by its name, in the files that the trained network is given.
void check_distinct(const table& file, indices chosen, const indices& targets) {
  chosen.insert(chosen.end(), targets.begin(), targets.end());
  std::set<std::size_t> seen;
  for (const std::size_t index : chosen) {
    const std::string& name = file.column_at(index).name;
    file.find_columns({&name, 1});
    if (!seen.insert(index).second) {
      refuse_file(file.path(), "column {} is given twice among the features and targets", quote(name));
    }
  }
}

}  // namespace

selection::selection(const std::filesystem::path& path, const csv_options& options, bool numbers_only)
    : file(path, {options.features, options.targets, options.black_box}) {
  const indices target_columns = file.find_columns(options.targets);
  const indices box_columns = file.find_columns(options.black_box);
  const indices feature_columns = options.features.empty()
                                      ? remaining_columns(file, target_columns, box_columns)
                                      : file.find_columns(options.features);
  check_distinct(file, feature_columns, target_columns);
  if (const auto both = std::ranges::find_first_of(box_columns, target_columns); both != box_columns.end())
    refuse_file(path, "column {} is both a target and the black box's prediction",
                quote(file.column_at(*both).name));
  const bool has_classes = options.class_count > 0 && !target_columns.empty();
  if (has_classes) check_one_target(target_columns.size());

  const indices listed = file.find_columns(options.categorical);
  const std::set<std::size_t> categorical(listed.begin(), listed.end());
  const auto add = [&](std::vector<column_reader>& readers, const indices& columns, content usual) {
    for (const std::size_t index : columns) {
      const content chosen = categorical.contains(index) ? content::categories : usual;
      readers.emplace_back(file, index,
                           numbers_only || usual == content::numbers ? content::numbers : chosen);
    }
  };
  add(features, feature_columns, content::numbers_or_words);
  add(targets, target_columns,
      has_classes                  ? content::labels
      : target_columns.size() == 1 ? content::numbers_or_words
                                   : content::numbers);
  add(black_box, box_columns, content::numbers);
}

selection::selection(const std::filesystem::path& path, const schema& known)
    : file(path, {names_of(known.features), names_of(known.targets), names_of(known.black_box)}),
      features(readers_of(file, known.features)),
      targets(readers_of(file, known.targets)),
      black_box(readers_of(file, known.black_box)) {
  if (features.empty()) refuse_file(path, "no feature columns are known to read from it");
}

schema selection::describe() const {
  return {.features = descriptions_of(features),
          .targets = descriptions_of(targets),
          .black_box = descriptions_of(black_box)};
}

}  // namespace ingot::io
