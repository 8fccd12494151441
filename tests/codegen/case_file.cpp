// Cases as bytes, for machines with the same sizes and byte order.
#include <istream>
#include <ostream>

#include "codegen/kernel_checks.hpp"

namespace ingot::test {
namespace {

template <class Number>
void transfer(std::ostream& file, const Number* numbers, std::size_t count = 1) {
  file.write(reinterpret_cast<const char*>(numbers), static_cast<std::streamsize>(count * sizeof(Number)));
}

template <class Number>
void transfer(std::istream& file, Number* numbers, std::size_t count = 1) {
  file.read(reinterpret_cast<char*>(numbers), static_cast<std::streamsize>(count * sizeof(Number)));
}

/// A string or a vector.
template <class Stream, class List>
void transfer_list(Stream& file, List& list) {
  std::size_t size = list.size();
  transfer(file, &size);
  if constexpr (!std::is_const_v<List>) list.resize(size);
  transfer(file, list.data(), size);
}

void transfer_arrays(std::ostream& file, const ir::named_arrays& arrays) {
  const std::size_t count = arrays.size();
  transfer(file, &count);
  for (const auto& [name, values] : arrays) {
    transfer_list(file, name);
    transfer_list(file, values);
  }
}

void transfer_arrays(std::istream& file, ir::named_arrays& arrays) {
  std::size_t count = 0;
  transfer(file, &count);
  arrays.clear();
  for (std::string name; count > 0; --count) {
    transfer_list(file, name);
    transfer_list(file, arrays[name]);
  }
}

template <class Stream, class Case>
void transfer_case(Stream& file, Case& recorded) {
  transfer(file, &recorded.network);
  transfer_list(file, recorded.kernel);
  transfer(file, &recorded.bound.rows);
  transfer(file, &recorded.bound.seed);
  transfer_arrays(file, recorded.bound.inputs);
  transfer_arrays(file, recorded.bound.parameters);
  transfer_arrays(file, recorded.expected);
  transfer(file, &recorded.tolerance);
  if (!file) throw std::runtime_error("the file of cases is cut short");
}

}  // namespace

void write(std::ostream& file, const kernel_case& recorded) { transfer_case(file, recorded); }

bool read(std::istream& file, kernel_case& recorded) {
  if (file.peek() == std::istream::traits_type::eof()) return false;
  transfer_case(file, recorded);
  return true;
}

}  // namespace ingot::test
