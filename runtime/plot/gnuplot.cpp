#include "plot/gnuplot.hpp"

#include "data/messages.hpp"
#include "data/text.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h declares it

namespace ingot::plot {
namespace {

[[noreturn]] void refuse_running(int cause) {
  io::refuse("cannot run gnuplot: {}", std::generic_category().message(cause));
}

/// Stands in for a pipe, which would need a thread to keep both sides from blocking.
class scratch_file {
 public:
  explicit scratch_file(std::string_view contents = "") : stream_(std::tmpfile(), std::fclose) {
    if (!stream_) refuse_running(errno);
    if (std::fwrite(contents.data(), 1, contents.size(), stream_.get()) < contents.size())
      refuse_running(errno);
    seek_start();
  }

  int descriptor() const { return fileno(stream_.get()); }

  std::string contents() const {
    std::string text(lseek(descriptor(), 0, SEEK_END), '\0');
    if (pread(descriptor(), text.data(), text.size(), 0) != std::ssize(text)) refuse_running(errno);
    return text;
  }

 private:
  void seek_start() {
    if (std::fflush(stream_.get()) != 0 || lseek(descriptor(), 0, SEEK_SET) != 0) refuse_running(errno);
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
};

pid_t start_gnuplot(const scratch_file& input, const scratch_file& output, const scratch_file& messages) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages.descriptor(), STDERR_FILENO);
  // gnuplot reads standard input a byte at a time, unless it opens it by name.
  std::string program = "gnuplot", ignore_startup_files = "--default-settings", script = "/dev/stdin";
  const std::array<char*, 4> arguments{program.data(), ignore_startup_files.data(), script.data(), nullptr};
  pid_t child = 0;
  const int failure = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure == ENOENT) io::refuse("plots need gnuplot, which is not on the PATH; install it");
  if (failure != 0) refuse_running(failure);
  return child;
}

}  // namespace

std::string run_gnuplot(std::string_view script) {
  const scratch_file input(script), output, messages;
  const pid_t child = start_gnuplot(input, output, messages);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) refuse_running(errno);
  }
  if (status != 0) io::refuse("gnuplot failed: {}", messages.contents());
  return output.contents();
}

// gnuplot runs backticks inside double quotes and misreads a leading apostrophe inside single ones, but it
// expands octal escapes only after it has looked for either.
std::string literal(std::string_view text) {
  const bool is_valid = io::is_utf8(text);
  std::string result = "\"";
  for (const unsigned char c : text) {
    const bool is_control = c < ' ' || c == 0x7F;
    result += fmt::format("\\{:03o}", is_control ? ' ' : c >= 0x80 && !is_valid ? '?' : c);
  }
  return result + '"';
}

}  // namespace ingot::plot
