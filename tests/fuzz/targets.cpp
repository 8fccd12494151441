// Each function here is the libFuzzer entry point of the program of the same name.
#include <ingot/error.hpp>
#include "data/csv/cell.hpp"
#include "data/readers.hpp"
#include "image/codecs.hpp"
#include "support/temporary_folder.hpp"

#include <cstdint>
#include <string_view>

namespace ingot::test {
namespace {

std::string_view as_text(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

/// A refusal is a right answer. Any other exception ends the run.
template <class Action>
int allow_refusal(const Action& action) try {
  action();
  return 0;
} catch (const error&) {
  return 0;
}

int read_as_file(void (*read)(const std::filesystem::path&), std::string_view contents) {
  static const temporary_folder folder;
  return allow_refusal([&] { read(folder.write("sample", contents)); });
}

}  // namespace

extern "C" {

int fuzz_array(const std::uint8_t* bytes, std::size_t size) {
  return read_as_file(read_all_rows, as_text(bytes, size));
}

int fuzz_csv(const std::uint8_t* bytes, std::size_t size) {
  return read_as_file(read_all_cells, as_text(bytes, size));
}

int fuzz_safetensors(const std::uint8_t* bytes, std::size_t size) {
  return read_as_file(read_all_tensors, as_text(bytes, size));
}

int fuzz_schema(const std::uint8_t* bytes, std::size_t size) {
  return allow_refusal([&] {
    const schema columns = schema_from_json(as_text(bytes, size));
    insist(schema_from_json(to_json(columns)) == columns);
  });
}

int fuzz_date(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view cell = as_text(bytes, size);
  insist(!io::parse_date(cell) || io::kind_of(cell) == io::cell_kind::date);
  return 0;
}

int fuzz_exif(const std::uint8_t* bytes, std::size_t size) {
  io::check_image(io::upright({2, 3, std::vector<std::uint8_t>(18)}, {bytes, size}));
  return 0;
}

}  // extern "C"

}  // namespace ingot::test
