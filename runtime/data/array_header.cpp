#include "data/array_header.hpp"

#include "data/elements.hpp"
#include "data/limits.hpp"
#include "data/messages.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>

namespace ingot::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

struct type_code {
  std::string_view code;
  element_type type;
};

constexpr auto npy_types = std::to_array<type_code>({{"b1", element_type::boolean},
                                                     {"u1", element_type::u8},
                                                     {"i1", element_type::i8},
                                                     {"u2", element_type::u16},
                                                     {"i2", element_type::i16},
                                                     {"u4", element_type::u32},
                                                     {"i4", element_type::i32},
                                                     {"u8", element_type::u64},
                                                     {"i8", element_type::i64},
                                                     {"f2", element_type::f16},
                                                     {"f4", element_type::f32},
                                                     {"f8", element_type::f64},
                                                     {"f16", element_type::f80}});

constexpr auto idx_types = std::to_array<type_code>({{"\x08", element_type::u8},
                                                     {"\x09", element_type::i8},
                                                     {"\x0B", element_type::i16},
                                                     {"\x0C", element_type::i32},
                                                     {"\x0D", element_type::f32},
                                                     {"\x0E", element_type::f64}});

std::optional<element_type> find_type(std::span<const type_code> types, std::string_view code) {
  const auto found = std::ranges::find(types, code, &type_code::code);
  return found == types.end() ? std::nullopt : std::optional(found->type);
}

std::string read_text(byte_stream& stream, std::size_t length) {
  std::string text(length, '\0');
  stream.read_exactly(std::as_writable_bytes(std::span(text)));
  return text;
}

/// Reads a Python literal such as {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
class npy_dictionary {
 public:
  npy_dictionary(const std::filesystem::path& path, std::string_view text) : path_(path), text_(text) {}

  array_header parse() {
    array_header header;
    seek("descr");
    parse_type(header);
    seek("fortran_order");
    header.fortran_order = take("True");
    expect(header.fortran_order || take("False"));
    seek("shape");
    header.shape = parse_shape();
    return header;
  }

 private:
  void expect(bool holds) const {
    if (!holds) refuse_file(path_, "the .npy header is damaged");
  }

  bool take(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  bool take_quote() { return take("'") || take("\""); }

  void seek(std::string_view key) {
    const std::size_t start = text_.find(key);
    expect(start != std::string_view::npos);
    rest_ = text_.substr(start + key.size());
    expect(take_quote() && take(":"));
  }

  void parse_type(array_header& header) {
    if (take("["))
      refuse_file(path_, "the array holds records with named fields; save a plain array of numbers");
    expect(take_quote());
    header.big_endian = take(">");
    expect(header.big_endian || take("<") || take("|") || take("="));
    const std::string_view code = rest_.substr(0, rest_.find_first_of("'\""));
    if (code.starts_with('O')) {
      refuse_file(path_,
                  "the array holds Python objects, such as rows of unequal length; save an array of numbers");
    }
    const auto type = find_type(npy_types, code);
    if (!type) refuse_file(path_, "the array's type {} is not one of real numbers", quote(code));
    header.type = *type;
  }

  std::vector<std::size_t> parse_shape() {
    std::vector<std::size_t> shape;
    expect(take("("));
    while (!take(")")) {
      const auto [end, status] =
          std::from_chars(rest_.data(), rest_.data() + rest_.size(), shape.emplace_back());
      expect(status == std::errc());
      rest_.remove_prefix(end - rest_.data());
      take("L");  // Python 2's long integers
      expect(take(",") || rest_.starts_with(')'));
    }
    return shape;
  }

  const std::filesystem::path& path_;
  std::string_view text_, rest_;
};

array_header read_npy_header(byte_stream& stream) {
  const std::string rest = read_text(stream, 4);  // of the magic, then the version
  const int version = static_cast<unsigned char>(rest[2]);
  if (!rest.starts_with(npy_magic.substr(array_magic_bytes)) || version < 1 || version > 3) {
    refuse_file(stream.path(), "not a .npy file of version 1, 2 or 3");
  }
  std::uint32_t length = 0;
  const std::size_t length_bytes = version == 1 ? 2 : 4;
  stream.read_exactly(std::as_writable_bytes(std::span(&length, 1)).first(length_bytes));
  if (length > limits::npy_header_bytes) {
    refuse_file(stream.path(), "the header is over the limit of {} bytes", limits::npy_header_bytes);
  }
  array_header header = npy_dictionary(stream.path(), read_text(stream, length)).parse();
  header.bytes = array_magic_bytes + rest.size() + length_bytes + length;
  return header;
}

/// IDX starts with two zeros, the type and the rank.
std::optional<element_type> idx_type(std::string_view magic) {
  if (magic.size() < array_magic_bytes || magic[0] != 0 || magic[1] != 0 || magic[3] == 0)
    return std::nullopt;
  return find_type(idx_types, magic.substr(2, 1));
}

array_header read_idx_header(byte_stream& stream, element_type type, std::size_t rank) {
  std::vector<std::uint32_t> extents(rank);
  const std::span bytes = std::as_writable_bytes(std::span(extents));
  stream.read_exactly(bytes);
  swap_byte_order(element_type::u32, bytes);
  return {.type = type,
          .big_endian = true,
          .shape = {extents.begin(), extents.end()},
          .bytes = array_magic_bytes + bytes.size()};
}

}  // namespace

bool is_array_magic(std::string_view magic) {
  return magic == npy_magic.substr(0, array_magic_bytes) || idx_type(magic);
}

array_header read_array_header(byte_stream& stream) {
  std::string magic(array_magic_bytes, '\0');
  magic.resize(stream.read(std::as_writable_bytes(std::span(magic))));
  if (magic.starts_with("PK")) {
    refuse_file(stream.path(), "this is an archive such as .npz; save each array with numpy.save");
  }
  if (!is_array_magic(magic)) refuse_file(stream.path(), "not a .npy or IDX file");
  const auto type = idx_type(magic);
  return type ? read_idx_header(stream, *type, static_cast<unsigned char>(magic[3]))
              : read_npy_header(stream);
}

std::string make_npy_header(const std::vector<std::size_t>& shape) {
  constexpr std::size_t prefix_bytes = 10, alignment = 64, bytes_per_extent = 22, fixed_bytes = 56;
  const std::size_t needed = prefix_bytes + fixed_bytes + shape.size() * bytes_per_extent;
  const std::size_t length = (needed / alignment + 1) * alignment - prefix_bytes;
  const std::string dictionary = fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}{}), }}",
                                             fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  const std::string version_and_length{1, 0, static_cast<char>(length & 0xFF),
                                       static_cast<char>(length >> 8)};
  return fmt::format("{}{}{:{}}\n", npy_magic, version_and_length, dictionary, length - 1);
}

}  // namespace ingot::io
