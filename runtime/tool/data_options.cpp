#include "tool/data_options.hpp"

#include <ingot/data/array.hpp>
#include <ingot/image/folder.hpp>
#include <memory>

#include "network/data_checks.hpp"
#include "network/layout.hpp"
#include "network/roles.hpp"

namespace ingot::tool {

using namespace internal;
namespace fs = std::filesystem;

namespace {

input_stream stream_images(const fs::path& path, const any_network& network) {
  return [preparation = preparation_for(network), files = list_images(path),
          done = std::size_t{0}](std::size_t most) mutable {
    const auto next = std::span(files).subspan(done, std::min(most, files.size() - done));
    done += next.size();
    return input_chunk{read_images(next, preparation), {next.begin(), next.end()}};
  };
}

/// The weights' columns under the names that a flag gives, if it gives any.
void rename(std::vector<column>& columns, const std::vector<std::string>& names, std::string_view flag) {
  if (names.empty()) return;
  std::vector<std::string> own;
  own.reserve(columns.size());
  for (const column& each : columns) own.push_back(each.name);
  // The same columns in another order are found by name, as they would be without the flag.
  if (std::ranges::is_permutation(own, names)) return;
  const auto is_misplaced = [&](std::size_t index) {
    return names[index] != own[index] && std::ranges::find(own, names[index]) != own.end();
  };
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names.size() != own.size() || is_misplaced(index))
      io::refuse("{} must match the weights' columns one for one, which are: {}", flag, io::quoted_list(own));
    columns[index].name = names[index];
  }
}

dataset with_notes_printed(dataset data, const context& given) {
  for (const std::string& note : data.notes) given.note("{}", note);
  return data;
}

}  // namespace

input_stream stream_array(const fs::path& file, const ingot_shape& expected) {
  const auto reader = std::make_shared<array_reader>(file);
  std::vector<std::size_t> whole = reader->row_shape();
  whole.insert(whole.begin(), reader->rows());
  if (std::ranges::equal(whole, extents_of(expected)))
    return [reader, whole](std::size_t) {
      const samples parts = reader->read(whole.front());
      std::vector<double> row(parts.values.size());
      parts.copy_rows(0, row);
      return input_chunk{make_samples(std::span<const double>(row), whole)};
    };
  check_row_shape(reader->row_shape(), expected, file.string());
  return [reader](std::size_t most) { return input_chunk{reader->read(most)}; };
}

data_options::data_options(arguments& declared, use purpose) : purpose_(purpose) {
  const bool has_targets = purpose == use::targets || purpose == use::training;
  declared.required("DATA", file_,
                    !has_targets ? "A CSV table, a .npy or IDX array, an image or a folder of images"
                                 : "A CSV table, a .npy or IDX array, or a folder of images for each class");
  if (has_targets)
    declared.option("--target", columns_.targets, "A,B,...|FILE",
                    "A table's target columns, or an array's file of targets");
  if (purpose != use::inputs)
    declared.option("--black-box", columns_.black_box, "A,B,...|FILE",
                    "The columns, or an array's file, of another model's predictions");
  declared.option("--features", columns_.features, "A,B,...",
                  "A table's input columns; by default the weights', or all the rest");
  if (purpose == use::training)
    declared.option("--categorical", columns_.categorical, "A,B,...",
                    "Columns of numbers to take as categories");
}

bool data_options::is_images() const { return is_image_path(file_); }

data_options data_options::with_file(const fs::path& other) const {
  data_options copy = *this;
  copy.file_ = other;
  if (copy.is_images() || is_array_file(other)) copy.columns_ = {};
  return copy;
}

/// The flag splits at commas, which a file's name may hold.
fs::path data_options::target_file() const { return fmt::format("{}", fmt::join(columns_.targets, ",")); }

fs::path data_options::black_box_file() const {
  return fmt::format("{}", fmt::join(columns_.black_box, ","));
}

void data_options::check_black_box(const any_network& network) const {
  const ingot_table& table = network.table();
  if (table.black_box_size == 0) {
    if (!columns_.black_box.empty())
      io::refuse("{} wraps no black box, so it has no use for --black-box", table.name);
  } else if (is_images()) {
    io::refuse("a black box's predictions go with a table or an array, not with a folder of images");
  } else if (columns_.black_box.empty() &&
             (is_array_file(file_) || network.metadata().columns.black_box.empty())) {
    io::refuse("--black-box is required: the {} of the other model's predictions",
               is_array_file(file_) ? "file" : "columns");
  }
}

std::vector<column> data_options::black_box_columns(const any_network& network) const {
  std::vector<column> stored = network.metadata().columns.black_box;
  if (stored.empty())
    for (const std::string& name : columns_.black_box) stored.push_back({name});
  rename(stored, columns_.black_box, "--black-box");
  return stored;
}

void data_options::refuse_column_names() const {
  if (!columns_.features.empty() || !columns_.categorical.empty())
    io::refuse("{} is not a table, so it has no columns to name", file_.string());
}

schema data_options::stored_columns(const any_network& network) const {
  schema stored = network.metadata().columns;
  rename(stored.features, columns_.features, "--features");
  return stored;
}

input_stream data_options::stream(const any_network& network) const {
  if (is_images() || is_array_file(file_)) {
    refuse_column_names();
    return is_images() ? stream_images(file_, network) : stream_array(file_, network.table().input);
  }
  return stream_table(network, false);
}

input_stream data_options::stream_with_black_box(const any_network& network) const {
  check_black_box(network);
  const std::size_t width = network.table().black_box_size;
  if (width == 0) return stream(network);
  if (is_array_file(file_))
    return [inputs = stream(network), boxed = stream_array(black_box_file(), {1, &width, width}),
            file = black_box_file()](std::size_t most) {
      input_chunk chunk = inputs(most);
      chunk.black_box = boxed(most).inputs;
      if (chunk.black_box.rows() != chunk.inputs.rows())
        io::refuse_file(file, "it must have a row for each row of the inputs");
      return chunk;
    };
  return stream_table(network, true);
}

input_stream data_options::stream_table(const any_network& network, bool with_black_box) const {
  const auto reader = std::make_shared<csv_reader>(
      network.metadata().columns.features.empty()
          ? csv_reader::of_numbers(file_, {.features = columns_.features,
                                           .targets = columns_.targets,
                                           .black_box = columns_.black_box,
                                           .input_width = network.table().input.size})
          : csv_reader(file_,
                       {.features = stored_columns(network).features,
                        .black_box = with_black_box ? black_box_columns(network) : std::vector<column>()}));
  return [reader](std::size_t most) {
    dataset rows = reader->read(most);
    return input_chunk{.inputs = std::move(rows.inputs), .black_box = std::move(rows.black_box)};
  };
}

dataset data_options::read_table(const any_network& network) const {
  const ingot_table& table = network.table();
  const schema& known = network.metadata().columns;
  if (!known.features.empty() && (!known.targets.empty() || columns_.targets.empty())) {
    schema stored = stored_columns(network);
    rename(stored.targets, columns_.targets, "--target");
    stored.black_box = black_box_columns(network);
    dataset data = read_csv_as(file_, stored);
    data.schema = known;
    return data;
  }

  csv_options options = columns_;
  options.input_width = table.input.size;
  // A lone sigmoid may be trained on probabilities, so its numbers become labels later.
  if (purpose_ == use::training && table.output.size > 1) options.class_count = class_count(table);
  if (!known.features.empty()) {  // a new head on a trained body
    options.features.clear();
    for (const column& feature : stored_columns(network).features) {
      options.features.push_back(feature.name);
      if (!feature.categories.empty()) options.categorical.push_back(feature.name);
    }
  }
  return read_csv(file_, options);
}

dataset data_options::read(const any_network& network, const context& given) const {
  const schema& known = network.metadata().columns;
  check_black_box(network);
  if (is_images()) {
    refuse_column_names();
    if (!columns_.targets.empty())
      io::refuse("images take their classes from their folders, not from --target");
    return read_like(network, known, file_, {}, given);
  }
  const bool is_array = is_array_file(file_);
  const bool has_targets =
      !columns_.targets.empty() || (!is_array && !known.features.empty() && !known.targets.empty());
  if (!has_targets && !can_reconstruct(network.table()))
    io::refuse("--target is required: {}",
               is_array ? "the file of the targets" : "the names of the target columns");
  if (!has_targets && !known.targets.empty())
    io::refuse("--target is required, as these weights were trained with one");
  if (!is_array) return with_notes_printed(read_table(network), given);
  refuse_column_names();
  dataset data = read_arrays(file_, target_file());
  if (!columns_.black_box.empty()) data.black_box = read_array(black_box_file());
  return with_notes_printed(std::move(data), given);
}

dataset data_options::read_like(const any_network& network, const schema& columns, const fs::path& other,
                                const fs::path& targets, const context& given) const {
  if (is_images()) {
    if (can_reconstruct(network.table()))
      return {.inputs = read_images(list_images(other), preparation_for(network))};
    return with_notes_printed(read_image_classes(other, preparation_for(network), columns.class_labels()),
                              given);
  }
  if (!is_array_file(file_)) return with_notes_printed(read_csv_as(other, columns), given);
  if (targets.empty() && !columns_.targets.empty())
    io::refuse("{} needs --validation-target", other.string());
  return with_notes_printed(read_arrays(other, targets), given);
}

void data_options::check_not_read(const fs::path& output) const {
  check_not_input(output, file_);
  if (is_images())
    for (const fs::path& image : list_images(file_)) check_not_input(output, image);
  else if (is_array_file(file_))
    for (const fs::path& beside : {target_file(), black_box_file()}) check_not_input(output, beside);
}

}  // namespace ingot::tool
