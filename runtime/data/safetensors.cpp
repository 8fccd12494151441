// A safetensors file is the length of its header as 8 little-endian bytes, the header in JSON, and the
// tensors' bytes with no gaps.
#include <ingot/data/safetensors.hpp>

#include <ingot/data/output_file.hpp>
#include "data/elements.hpp"
#include "data/input_file.hpp"
#include "data/limits.hpp"
#include "data/messages.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

namespace ingot {
namespace {

using nlohmann::json;

constexpr std::string_view metadata_key = "__metadata__";
constexpr std::size_t length_bytes = sizeof(std::uint64_t);

struct named_type {
  std::string_view name;
  element_type type;
};

constexpr auto types = std::to_array<named_type>({{"F16", element_type::f16},
                                                  {"BF16", element_type::bf16},
                                                  {"F32", element_type::f32},
                                                  {"F64", element_type::f64},
                                                  {"I64", element_type::i64},
                                                  {"U64", element_type::u64},
                                                  {"I32", element_type::i32},
                                                  {"U32", element_type::u32},
                                                  {"I16", element_type::i16},
                                                  {"U16", element_type::u16},
                                                  {"I8", element_type::i8},
                                                  {"U8", element_type::u8},
                                                  {"BOOL", element_type::boolean}});

template <class Number>
constexpr element_type type_of = std::is_same_v<Number, float>    ? element_type::f32
                                 : std::is_same_v<Number, double> ? element_type::f64
                                                                  : element_type::i64;

std::string read_header(const io::input_file& file) {
  if (!file.size()) io::refuse_file(file.path(), "weights must be in a regular file, not a pipe or a device");
  std::string start(std::min<std::size_t>(*file.size(), length_bytes + 1), '\0');
  file.read_at(0, std::as_writable_bytes(std::span(start)));
  if (start.size() <= length_bytes || start.back() != '{') {
    const char* hint = start.starts_with("PK") ? "; it looks like torch.save's, so save the state_dict "
                                                 "with safetensors.torch.save_file"
                       : start.starts_with("version") ? "; it looks like a Git LFS pointer"
                                                      : "";
    io::refuse_file(file.path(), "not a safetensors file{}", hint);
  }
  std::uint64_t length = 0;
  file.read_at(0, std::as_writable_bytes(std::span(&length, 1)));
  if (length > *file.size() - length_bytes) {
    io::refuse_file(file.path(), "the file is truncated: its header should have {} bytes", length);
  }
  if (length > io::limits::safetensors_header_bytes) {
    io::refuse_file(file.path(), "the header is over the limit of {} bytes",
                    io::limits::safetensors_header_bytes);
  }
  std::string header(length, '\0');
  file.read_at(length_bytes, std::as_writable_bytes(std::span(header)));
  return header;
}

bool holds_sizes(const json& list) {
  return list.is_array() && std::ranges::all_of(list, &json::is_number_unsigned);
}

stored_tensor parse_tensor(const io::input_file& file, std::size_t data_start, std::string_view key,
                           const json& entry) {
  const auto refuse = [&](std::string_view cause) {
    io::refuse_file(file.path(), "tensor {} {}", io::quote(key), cause);
  };
  const auto& name = entry.at("dtype").get_ref<const std::string&>();
  const auto* type = std::ranges::find(types, name, &named_type::name);
  if (type == types.end()) refuse(fmt::format("has the unsupported type {}", io::quote(name)));
  const json &shape = entry.at("shape"), &offsets = entry.at("data_offsets");
  if (!holds_sizes(shape) || shape.size() > io::limits::rank) refuse("has an invalid shape");
  if (!holds_sizes(offsets) || offsets.size() != 2 || offsets[0] > offsets[1]) refuse("has invalid offsets");

  stored_tensor tensor{.type = type->type, .shape = shape.get<std::vector<std::size_t>>()};
  const auto begin = offsets[0].get<std::size_t>(), end = offsets[1].get<std::size_t>();
  const auto size = io::element_count(tensor.shape);
  if (!size || *size * io::size_of(tensor.type) != end - begin)
    refuse("has a shape that does not fit its bytes");
  if (end > *file.size() - data_start) refuse("runs past the end: the file is truncated");
  tensor.size = *size;
  tensor.offset = data_start + begin;
  return tensor;
}

/// Were overlaps allowed, a small file could promise any amount of data.
void check_tiling(const io::input_file& file, std::size_t data_start,
                  const safetensors_reader::tensor_map& tensors) {
  std::vector<std::pair<std::size_t, std::size_t>> ranges{{*file.size(), *file.size()}};
  for (const auto& [key, tensor] : tensors) {
    ranges.emplace_back(tensor.offset, tensor.offset + tensor.size * io::size_of(tensor.type));
  }
  std::ranges::sort(ranges);
  std::size_t covered = data_start;
  for (const auto& [begin, end] : ranges) {
    if (begin != covered) io::refuse_file(file.path(), "the tensors overlap or leave bytes unused");
    covered = end;
  }
}

struct tensor_bytes {
  const tensor_view* view;
  element_type type;
  std::span<const std::byte> bytes;
};

/// Wide types first, so that every tensor is aligned for readers that map the file.
std::vector<tensor_bytes> in_file_order(std::span<const tensor_view> tensors) {
  std::vector<tensor_bytes> ordered;
  for (const tensor_view& view : tensors) {
    std::visit(
        [&]<class Number>(std::span<const Number> values) {
          if (io::element_count(view.shape) != values.size()) {
            io::refuse("the shape of tensor {} does not fit its {} values", io::quote(view.key),
                       values.size());
          }
          ordered.push_back({&view, type_of<Number>, std::as_bytes(values)});
        },
        view.values);
  }
  std::ranges::stable_sort(ordered, std::greater(),
                           [](const tensor_bytes& t) { return io::size_of(t.type); });
  return ordered;
}

std::string make_header(std::span<const tensor_bytes> tensors, const string_map& metadata) {
  json header = json::object();
  if (!metadata.empty()) header[metadata_key] = metadata;
  std::size_t offset = 0;
  for (const auto& [view, type, bytes] : tensors) {
    if (header.contains(view->key)) io::refuse("two tensors have the key {}", io::quote(view->key));
    header[view->key] = {{"dtype", std::ranges::find(types, type, &named_type::type)->name},
                         {"shape", view->shape},
                         {"data_offsets", {offset, offset + bytes.size()}}};
    offset += bytes.size();
  }
  std::string text = header.dump(-1, ' ', false, json::error_handler_t::replace);
  text.append(-text.size() % length_bytes, ' ');
  if (text.size() > io::limits::safetensors_header_bytes) {
    io::refuse("the metadata is over the limit of {} bytes", io::limits::safetensors_header_bytes);
  }
  return text;
}

}  // namespace

safetensors_reader::safetensors_reader(const std::filesystem::path& path)
    : file_(std::make_shared<io::input_file>(path)) {
  const std::string text = read_header(*file_);
  const std::size_t data_start = length_bytes + text.size();
  try {
    const json header = json::parse(text);
    for (const auto& [key, entry] : header.items()) {
      if (key != metadata_key) {
        tensors_[key] = parse_tensor(*file_, data_start, key, entry);
      } else if (!entry.is_null()) {
        metadata_ = entry.get<string_map>();
      }
    }
  } catch (const json::exception& fault) {
    io::refuse_file(path, "the safetensors header is damaged: {:.200}", fault.what());
  }
  check_tiling(*file_, data_start, tensors_);
}

const stored_tensor& safetensors_reader::tensor(std::string_view key) const {
  const auto found = tensors_.find(key);
  if (found == tensors_.end()) io::refuse_file(file_->path(), "there is no tensor {}", io::quote(key));
  return found->second;
}

template <class Number>
void safetensors_reader::read_as(std::string_view key, std::span<Number> values) const {
  const stored_tensor& stored = tensor(key);
  if (stored.size != values.size()) {
    io::refuse_file(file_->path(), "tensor {} has {} values, not {}", io::quote(key), stored.size,
                    values.size());
  }
  if (stored.type == type_of<Number>) return file_->read_at(stored.offset, std::as_writable_bytes(values));

  constexpr std::size_t block_size = 1 << 14;
  const std::size_t element_bytes = io::size_of(stored.type);
  std::vector<std::byte> bytes;
  for (std::size_t done = 0; done < values.size(); done += block_size) {
    const auto block = values.subspan(done, std::min(block_size, values.size() - done));
    bytes.resize(block.size() * element_bytes);
    file_->read_at(stored.offset + done * element_bytes, bytes);
    io::decode(stored.type, bytes, block);
  }
}

void safetensors_reader::read(std::string_view key, std::span<float> values) const { read_as(key, values); }
void safetensors_reader::read(std::string_view key, std::span<double> values) const { read_as(key, values); }
void safetensors_reader::read(std::string_view key, std::span<std::int64_t> values) const {
  read_as(key, values);
}

void write_safetensors(const std::filesystem::path& path, std::span<const tensor_view> tensors,
                       const string_map& metadata) {
  const std::vector<tensor_bytes> ordered = in_file_order(tensors);
  const std::string header = make_header(ordered, metadata);
  const std::uint64_t length = header.size();
  output_file file(path);
  file.write(std::as_bytes(std::span(&length, 1)));
  file.write(header);
  for (const tensor_bytes& tensor : ordered) file.write(tensor.bytes);
  file.commit();
}

}  // namespace ingot
