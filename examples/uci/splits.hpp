// Data sets, each divided several times into training and test rows.
#pragma once

#include <cmath>
#include <filesystem>
#include <fstream>
#include <ingot/runtime.hpp>
#include <iterator>
#include <map>
#include <numbers>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

struct split {
  ingot::dataset training, test;
};

using benchmark = std::map<std::string, std::vector<split>>;

/// Pads the inputs with zeros to `width`.
inline ingot::dataset read_set(const std::filesystem::path& file, std::size_t width) {
  const ingot::dataset table = ingot::read_csv(file, {.targets = {"y"}});
  if (table.inputs.width() > width)
    throw ingot::error(file.string() + " has more features than the model: widen its input in models.hpp");
  std::vector<double> inputs(table.rows() * width);
  for (std::size_t row = 0; row < table.rows(); ++row)
    for (std::size_t column = 0; column < table.inputs.width(); ++column)
      inputs[row * width + column] = table.inputs.at(row, column);
  return {.inputs = ingot::make_samples(std::span<const double>(inputs), {width}), .targets = table.targets};
}

/// Each line of the file lists one split's test rows, counted from 0.
inline std::vector<split> read_splits(const std::filesystem::path& file, const ingot::dataset& all) {
  std::vector<split> splits;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream numbers(line);
    const std::set<std::size_t> tested(std::istream_iterator<std::size_t>(numbers), {});
    if (!numbers.eof() || (!tested.empty() && *tested.rbegin() >= all.rows()))
      throw ingot::error(file.string() + " must list rows from 0 to " + std::to_string(all.rows() - 1));
    if (tested.empty()) continue;
    std::vector<std::size_t> training;
    for (std::size_t row = 0; row < all.rows(); ++row)
      if (!tested.contains(row)) training.push_back(row);
    splits.push_back(
        {select_rows(all, training), select_rows(all, std::vector(tested.begin(), tested.end()))});
  }
  if (splits.empty()) throw ingot::error(file.string() + " lists no splits");
  return splits;
}

/// A set is NAME.csv, whose target is the column y, with NAME.test_rows.txt.
inline benchmark read_benchmark(const std::filesystem::path& folder, std::size_t width) {
  benchmark sets;
  if (is_directory(folder))
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder))
      if (const std::string name = file.stem().stem(); file.filename() == name + ".test_rows.txt")
        sets[name] = read_splits(file, read_set(folder / (name + ".csv"), width));
  if (sets.empty()) throw ingot::error(folder.string() + " holds no NAME.csv with a NAME.test_rows.txt");
  return sets;
}

/// The entropy of the simulated noise, which no model can beat.
inline constexpr double least_simulated_nll = 1.419;

/// Friedman's function of five inputs (1991), with noise of deviation 1.
inline benchmark simulate_benchmark(std::size_t width) {
  std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed): every run is to give the same figures
  const auto draw = [&](std::size_t rows) {
    std::vector<double> inputs(rows * width), targets(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      const std::span x = std::span(inputs).subspan(row * width, 5);
      for (double& each : x) each = std::uniform_real_distribution()(engine);
      targets[row] = 10 * std::sin(std::numbers::pi * x[0] * x[1]) + 20 * std::pow(x[2] - 0.5, 2) +
                     10 * x[3] + 5 * x[4] + std::normal_distribution()(engine);
    }
    return ingot::make_dataset(rows, inputs, targets);
  };
  std::vector<split> splits(10);
  for (split& each : splits) each = {draw(1000), draw(200)};
  return {{"simulated", splits}};
}
