// Times reading and writing CSV. peer.py runs it beside pandas.
//   csv_bench write FILE ROWS COLUMNS | read FILE | stream FILE
#include <ingot/data/csv.hpp>
#include <ingot/data/csv_writer.hpp>

#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace {

// Each of these returns how many floats it handled.

std::size_t write_table(const std::string& path, std::size_t rows, std::size_t columns) {
  std::vector<std::string> header;
  while (header.size() < columns) header.push_back("x" + std::to_string(header.size()));
  std::mt19937 random(rows);
  std::normal_distribution<float> normal;
  std::vector<float> values(65'537);  // drawn beforehand, since that takes longer than writing them
  for (float& value : values) value = normal(random);
  ingot::csv_writer writer(path, header);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column)
      writer.number(values[(row * columns + column) % values.size()]);
    writer.end_row();
  }
  writer.commit();
  return rows * columns;
}

std::size_t stream_table(const std::string& path) {
  auto reader = ingot::csv_reader::of_numbers(path, {});
  std::size_t floats = 0;
  while (const std::size_t added = reader.read(4096).inputs.values.size()) floats += added;
  return floats;
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

}  // namespace

int main(int count, char** values) {
  const std::vector<std::string> arguments(values + 1, values + count);
  const std::string &job = arguments.at(0), &path = arguments.at(1);
  const auto start = std::chrono::steady_clock::now();
  const std::size_t floats = job == "write"
                                 ? write_table(path, std::stoul(arguments.at(2)), std::stoul(arguments.at(3)))
                             : job == "read" ? ingot::read_csv(path).inputs.values.size()
                                             : stream_table(path);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::printf("{\"seconds\": %.4f, \"peak_mb\": %.1f, \"floats_mb\": %.1f}\n", time.count(), peak_megabytes(),
              static_cast<double>(floats * sizeof(float)) / 1e6);
}
