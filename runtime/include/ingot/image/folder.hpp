#pragma once

#include <ingot/data/dataset.hpp>
#include <ingot/image/prepare.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace ingot {

/// Whether `path` is a folder, or has the extension or the first bytes of a picture.
bool is_image_path(const std::filesystem::path& path);

/// The pictures in a folder and below it, sorted, less hidden ones; or the one file. Throws if none.
std::vector<std::filesystem::path> list_images(const std::filesystem::path& path);

/// One prepared row for each file.
samples read_images(std::span<const std::filesystem::path> files, const image_preparation& preparation);

/// Reads one subfolder for each class. The labels are the subfolders' names, sorted, unless those of an
/// earlier data set are given.
dataset read_image_classes(const std::filesystem::path& folder, const image_preparation& preparation,
                           std::span<const std::string> labels = {});

}  // namespace ingot
