// Uses all that each reader offers, for the fuzzers and the tests of damaged files.
#pragma once

#include <ingot/data/array.hpp>
#include <ingot/data/csv.hpp>
#include <ingot/data/safetensors.hpp>

#include <stdexcept>

namespace ingot::test {

inline void insist(bool holds) {
  if (!holds) throw std::logic_error("a reader broke its contract");
}

inline void read_all_tensors(const std::filesystem::path& path) {
  const safetensors_reader file(path);
  for (const auto& [key, tensor] : file.tensors()) {
    insist(file.values<float>(key).size() == file.values<std::int64_t>(key).size());
  }
}

inline void read_all_rows(const std::filesystem::path& path) {
  array_reader reader(path);
  const std::size_t first = reader.read(2).rows();
  insist(first + reader.read(reader.rows()).rows() == reader.rows());
}

/// What is read whole must also be read in chunks, by its schema.
inline void read_all_cells(const std::filesystem::path& path) {
  const dataset data = read_csv(path);
  insist(schema_from_json(to_json(data.schema)) == data.schema);
  csv_reader reader(path, data.schema);
  for (dataset chunk; (chunk = reader.read(100)).rows() > 0;)
    insist(chunk.inputs.width() == data.inputs.width());
}

}  // namespace ingot::test
