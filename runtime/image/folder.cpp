#include <ingot/image/folder.hpp>

#include "data/input_file.hpp"
#include "data/messages.hpp"
#include "data/narrowing.hpp"
#include "data/text.hpp"
#include "image/codecs.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// Formats that cannot be read count too, so that they are refused by name and not passed over.
bool has_picture_extension(const fs::path& path) {
  constexpr auto extensions = std::to_array<std::string_view>(
      {".png", ".jpg", ".jpeg", ".jfif", ".avif", ".bmp", ".gif", ".heic", ".tif", ".tiff", ".webp"});
  return std::ranges::count(extensions, io::extension_of(path)) > 0;
}

/// Never consumes a pipe.
bool starts_as_picture(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  std::string magic(io::image_magic_bytes, '\0');
  io::input_file(path).read(std::as_writable_bytes(std::span(magic)));
  return io::format_of(magic) != io::image_format::other;
}

bool is_picture(const fs::path& path) { return has_picture_extension(path) || starts_as_picture(path); }

bool is_hidden(const fs::path& path) {
  return path.filename().string().starts_with('.') || path.filename() == "__MACOSX";
}

std::vector<fs::path> pictures_below(const fs::path& folder) try {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
       entry != end(entry); ++entry) {
    if (is_hidden(entry->path())) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() && is_picture(entry->path())) {
      files.push_back(entry->path());
    }
  }
  if (files.empty()) io::refuse_file(folder, "the folder holds no PNG or JPEG images");
  std::ranges::sort(files);
  return files;
} catch (const fs::filesystem_error& fault) {
  io::refuse("cannot read the folder {}: {}", folder.string(), fault.code().message());
}

std::string class_of(const fs::path& file, const fs::path& folder) {
  const fs::path inside = file.lexically_relative(folder);
  if (!inside.has_parent_path())
    io::refuse_file(file, "the image has no class; put each class in a folder of its own");
  return io::composed(inside.begin()->string());
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace

bool is_image_path(const fs::path& path) { return is_folder(path) || is_picture(path); }

std::vector<fs::path> list_images(const fs::path& path) {
  return is_folder(path) ? pictures_below(path) : std::vector{path};
}

samples read_images(std::span<const fs::path> files, const image_preparation& preparation) {
  samples result{.shape = {preparation.channels, preparation.height, preparation.width}};
  if (!files.empty()) io::check_fits_in_memory(files.front().parent_path(), files.size(), result.width());
  result.values.reserve(files.size() * result.width());
  for (const fs::path& file : files) {
    const std::vector<float> row = prepare_image(read_image(file), preparation);
    result.values.insert(result.values.end(), row.begin(), row.end());
  }
  return result;
}

dataset read_image_classes(const fs::path& folder, const image_preparation& preparation,
                           std::span<const std::string> labels) {
  const std::vector<fs::path> files = pictures_below(folder);
  column target{.name = "class", .categories = {labels.begin(), labels.end()}};
  std::map<std::string, std::size_t> indices;
  for (std::size_t i = 0; i < labels.size(); ++i) indices[labels[i]] = i;

  dataset data{.targets = {.shape = {1}}};
  for (const fs::path& file : files) {
    const auto [entry, is_new] = indices.emplace(class_of(file, folder), target.categories.size());
    if (is_new && !labels.empty()) {
      io::refuse_file(folder, "the class {} was not seen in training, which had {}", io::quote(entry->first),
                      io::quoted_list(labels, 20));
    }
    if (is_new) target.categories.push_back(entry->first);
    data.targets.values.push_back(static_cast<float>(entry->second));
  }
  data.schema.targets = {target};
  data.inputs = read_images(files, preparation);
  return data;
}

}  // namespace ingot
