#include <ingot/data/csv.hpp>

#include "data/classes.hpp"
#include "data/csv/row_collector.hpp"
#include "data/csv/selection.hpp"
#include "data/messages.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ingot {
namespace {

void check_fits_model(const std::filesystem::path& path, const schema& columns, const csv_options& options) {
  try {
    if (options.input_width > 0) check_input_width(columns, options.input_width);
    if (options.class_count > 0 && !columns.targets.empty())
      io::check_class_count(columns.targets[0], options.class_count);
  } catch (const error& mismatch) {
    io::refuse_file(path, "{}", mismatch.what());
  }
}

dataset read_complete_rows(io::selection& columns, const csv_options& options) {
  io::table& file = columns.file;
  io::row_collector collector(columns, file.estimated_rows());
  std::size_t rows = 0;
  for (; file.next_row(); ++rows) {
    if (collector.read_row()) collector.keep_row();
  }
  if (rows == 0) io::refuse_file(file.path(), "the table has no rows");
  if (collector.rows() == 0)
    io::refuse_file(file.path(), "every row has a missing value: {}", collector.describe_gaps());

  std::vector<std::string> notes;
  for (std::vector<io::column_reader>* readers : columns.roles()) {
    for (io::column_reader& reader : *readers) {
      reader.finish(file);
      if (const auto note = reader.note_lookalikes()) notes.push_back(*note);
    }
  }
  schema found = columns.describe();
  check_fits_model(file.path(), found, options);

  dataset data = collector.finish();
  data.schema = std::move(found);
  data.notes = std::move(notes);
  if (const std::size_t titles = file.form().title_lines; titles > 0) {
    data.notes.push_back(fmt::format("skipped {} above the table", io::count_of(titles, "line")));
  }
  if (collector.rows() < rows) {
    data.notes.push_back(fmt::format("left out {} of {} rows for missing values: {}", rows - collector.rows(),
                                     rows, collector.describe_gaps()));
  }
  return data;
}

double date_in(const io::table& file, std::size_t column) {
  const std::string_view cell = file.cell(column);
  if (io::is_missing(cell)) return NAN;
  if (const auto days = io::parse_date(cell)) return *days;
  file.refuse_cell(file.line(), column,
                   fmt::format("{} is not a date written year first, such as 2024-01-31", io::quote(cell)));
}

}  // namespace

dataset read_csv(const std::filesystem::path& path, const csv_options& options) {
  io::selection columns(path, options);
  return read_complete_rows(columns, options);
}

dataset read_csv_as(const std::filesystem::path& path, const schema& columns) {
  io::selection known(path, columns);
  return read_complete_rows(known, {});
}

struct csv_reader::state : io::selection {
  using selection::selection;
  schema description = describe();
};

csv_reader::csv_reader(const std::filesystem::path& path, const schema& columns)
    : state_(std::make_unique<state>(path, columns)) {}
csv_reader::csv_reader(std::unique_ptr<state> opened) : state_(std::move(opened)) {}
csv_reader::csv_reader(csv_reader&&) noexcept = default;
csv_reader& csv_reader::operator=(csv_reader&&) noexcept = default;
csv_reader::~csv_reader() = default;

csv_reader csv_reader::of_numbers(const std::filesystem::path& path, const csv_options& options) {
  csv_reader reader(std::make_unique<state>(path, options, /*numbers_only=*/true));
  check_fits_model(path, reader.columns(), {.input_width = options.input_width});
  return reader;
}

const schema& csv_reader::columns() const { return state_->description; }

dataset csv_reader::read(std::size_t max_rows) {
  io::row_collector collector(*state_, std::min(max_rows, state_->file.estimated_rows()));
  std::vector<std::size_t> incomplete_rows;
  while (collector.rows() < max_rows && state_->file.next_row()) {
    if (!collector.read_row()) incomplete_rows.push_back(collector.rows());
    collector.keep_row();
  }
  dataset chunk = collector.finish();
  chunk.incomplete_rows = std::move(incomplete_rows);
  return chunk;
}

raw_columns read_columns(const std::filesystem::path& path, const column_request& request) {
  io::table file(path, {request.numbers, request.texts, request.dates});
  const std::vector<std::size_t> numbers = file.find_columns(request.numbers);
  const std::vector<std::size_t> texts = file.find_columns(request.texts);
  const std::vector<std::size_t> dates = file.find_columns(request.dates);
  raw_columns result;
  result.numbers.resize(numbers.size());
  result.texts.resize(texts.size());
  result.dates.resize(dates.size());
  while (file.next_row()) {
    for (std::size_t j = 0; j < numbers.size(); ++j) result.numbers[j].push_back(file.number(numbers[j]));
    for (std::size_t j = 0; j < texts.size(); ++j) result.texts[j].emplace_back(file.text(texts[j]));
    for (std::size_t j = 0; j < dates.size(); ++j) result.dates[j].push_back(date_in(file, dates[j]));
  }
  return result;
}

}  // namespace ingot
