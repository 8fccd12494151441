#include <ingot/data/output_file.hpp>

#include "data/messages.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>
#include <utility>

namespace ingot {
namespace {

namespace fs = std::filesystem;

const char* const descriptors_folder = "/dev/fd";

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

bool names_descriptor(const fs::path& file) {
  std::error_code ignored;
  return fs::equivalent(folder_of(file), descriptors_folder, ignored) && fs::exists(file, ignored);
}

/// Unlike fs::canonical, follows a link to a file that does not exist yet, and stops at a descriptor.
fs::path follow_links(fs::path file) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int i = 0; i < most_links && fs::is_symlink(file, ignored) && !names_descriptor(file); ++i) {
    file = folder_of(file) / fs::read_symlink(file, ignored);
  }
  return file;
}

fs::path name_beside(const fs::path& file) {
  std::random_device random;
  return folder_of(file) / fmt::format(".ingot-{:08x}{:08x}.tmp", random(), random());
}

/// A file with no name leaves nothing behind even if the process is killed. Not every file system has them.
int open_unnamed([[maybe_unused]] const fs::path& folder, [[maybe_unused]] mode_t mode) {
#ifdef O_TMPFILE
  if (access(descriptors_folder, X_OK) == 0)
    return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
#endif
  return -1;
}

}  // namespace

output_file::output_file(fs::path path) : path_(std::move(path)) {
  if (path_.empty()) io::refuse("the name of the output file is empty");
  const fs::path target = follow_links(path_);
  std::error_code ignored;
  const fs::file_type type = fs::status(target, ignored).type();
  if (names_descriptor(target)) {
    // Sharing the descriptor keeps the shell's `>>`, and the order of what was printed before.
    std::fflush(stdout);
    stream_ = fdopen(fcntl(std::stoi(target.filename()), F_DUPFD_CLOEXEC, 0), "w");
  } else if (type == fs::file_type::regular || type == fs::file_type::not_found) {
    target_ = target;
    open_temporary();
  } else {
    stream_ = std::fopen(target.c_str(), "we");
  }
  check(stream_ != nullptr);
}

output_file::~output_file() { discard(); }

void output_file::open_temporary() {
  struct stat earlier{};
  const bool replaces = stat(target_.c_str(), &earlier) == 0;
  if (replaces) check(access(target_.c_str(), W_OK) == 0);
  const mode_t mode = replaces ? earlier.st_mode & 0777 : 0666;

  int descriptor = open_unnamed(folder_of(target_), mode);
  if (descriptor < 0) {
    temporary_ = name_beside(target_);
    descriptor = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
  }
  check(descriptor >= 0);
  if (replaces) {
    // Best efforts: only root may give a file away, and some file systems have no permissions.
    [[maybe_unused]] const int owned = fchown(descriptor, earlier.st_uid, earlier.st_gid);
    fchmod(descriptor, mode);
  }
  stream_ = fdopen(descriptor, "w");
}

void output_file::write(std::span<const std::byte> bytes) {
  if (!bytes.empty()) check(std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size());
}

void output_file::rewrite_start(std::string_view text) {
  check(std::fseek(stream_, 0, SEEK_SET) == 0);
  write(text);
}

void output_file::commit() {
  check(std::fflush(stream_) == 0 && std::ferror(stream_) == 0);
  if (!target_.empty()) {
    check(fsync(fileno(stream_)) == 0);
    if (temporary_.empty()) {
      temporary_ = name_beside(target_);
      const std::string unnamed = fmt::format("{}/{}", descriptors_folder, fileno(stream_));
      check(linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    }
    check(std::rename(temporary_.c_str(), target_.c_str()) == 0);
    temporary_.clear();
  }
  discard();
}

void output_file::discard() noexcept {
  if (stream_ != nullptr) std::fclose(std::exchange(stream_, nullptr));
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void output_file::check(bool succeeded) const {
  if (!succeeded) io::refuse("cannot write {}: {}", path_.string(), std::generic_category().message(errno));
}

void check_writable(const fs::path& output) {
  std::error_code ignored;
  // Opening and closing a named pipe would end its reader's input.
  if (!fs::is_fifo(output, ignored)) const output_file trial(output);
}

void check_not_input(const fs::path& output, const fs::path& input) {
  std::error_code ignored;
  if (fs::is_regular_file(output, ignored) && fs::equivalent(output, input, ignored)) {
    io::refuse("the output {} is also the input {}; choose another name", output.string(), input.string());
  }
}

}  // namespace ingot
