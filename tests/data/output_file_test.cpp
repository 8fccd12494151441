#include <ingot/data/output_file.hpp>

#include "support/refusal.hpp"
#include "support/temporary_folder.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <iterator>

namespace ingot::test {
namespace {

namespace fs = std::filesystem;

void save(const fs::path& path, std::string_view text) {
  output_file file(path);
  file.write(text);
  file.commit();
}

std::ptrdiff_t entries_in(const temporary_folder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

/// While it lives, writing fails part way, as on a full disk.
class file_size_limit {
 public:
  explicit file_size_limit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &earlier_);
    const rlimit limit{bytes, earlier_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~file_size_limit() {
    setrlimit(RLIMIT_FSIZE, &earlier_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit earlier_{};
};

TEST_CASE("an output replaces the earlier file only when committed") {
  const temporary_folder folder;
  const fs::path path = folder.write("out", "earlier");
  output_file(path).write("abandoned");
  CHECK(contents_of(path) == "earlier");
  save(path, "later");
  CHECK(contents_of(path) == "later");
  CHECK(entries_in(folder) == 1);
}

TEST_CASE("a full disk leaves the earlier file whole") {
  const temporary_folder folder;
  const fs::path path = folder.write("out", "earlier");
  for (const std::size_t size : {200, 100'000}) {  // fails when flushed; fails when written
    check_refused(
        [&] {
          const file_size_limit limit(100);
          save(path, std::string(size, 'x'));
        },
        {"cannot write", path.string()});
    CHECK(contents_of(path) == "earlier");
    CHECK(entries_in(folder) == 1);
  }
}

TEST_CASE("an output keeps links and permissions") {
  const temporary_folder folder;
  fs::create_symlink("real", folder / "link");
  save(folder / "link", "first");
  const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(folder / "real", permissions);
  save(folder / "link", "second");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(contents_of(folder / "real") == "second");
  CHECK(fs::status(folder / "real").permissions() == permissions);
}

TEST_CASE("a redirected descriptor is appended to, not replaced") {
  const temporary_folder folder;
  const fs::path log = folder.write("log", "first ");
  const int descriptor = open(log.c_str(), O_WRONLY | O_APPEND);
  fs::create_symlink("/dev/fd/" + std::to_string(descriptor), folder / "stdout");
  save(folder / "stdout", "second");
  close(descriptor);
  CHECK(contents_of(log) == "first second");
}

TEST_CASE("an impossible output is refused beforehand") {
  const temporary_folder folder;
  check_refused([&] { check_writable(folder / "absent/out"); }, {"absent/out", "No such file"});
  check_refused([&] { check_writable(folder.path()); }, {"directory"});
  check_writable(folder / "out");
  CHECK(entries_in(folder) == 0);
}

TEST_CASE("an output that is an input under any name is refused") {
  const temporary_folder folder;
  const fs::path input = folder.write("in.csv", "a");
  fs::create_symlink(input, folder / "soft");
  fs::create_hard_link(input, folder / "hard");
  for (const char* name : {"./in.csv", "soft", "hard"}) {
    check_refused([&] { check_not_input(folder / name, input); }, {"is also the input"});
  }
  CHECK_NOTHROW(check_not_input(folder / "new.csv", input));
}

}  // namespace
}  // namespace ingot::test
