#pragma once

#include <ingot/error.hpp>
#include "support/seeded.hpp"
#include "support/temporary_folder.hpp"

#include <catch2/catch_test_macros.hpp>

#include <random>
#include <string>

namespace ingot::test {

/// `contents` with a few bytes changed, copied or cut.
inline std::string damaged(std::string contents, std::mt19937& random) {
  for (std::size_t edits = 1 + random() % 3; edits > 0 && !contents.empty(); --edits) {
    const std::size_t at = random() % contents.size(), other = random() % contents.size();
    switch (random() % 5) {
      case 0: contents[at] = static_cast<char>(random()); break;
      case 1: contents[at] = contents[other]; break;
      case 2: contents.insert(at, contents.substr(other, random() % 12)); break;
      case 3: contents.erase(at, random() % 4); break;
      default: contents.resize(std::max(at, other));
    }
  }
  return contents;
}

/// Each damaged copy of a good file must be read, or refused with an `ingot::error` that names it.
template <class Reader>
void check_survives_damage(const std::string& contents, const Reader& read, int copies = 500) {
  const temporary_folder folder;
  read(folder.write("sample", contents));
  std::mt19937 random = seeded(1);
  int refused = 0;
  for (int copy = 0; copy < copies; ++copy) {
    CAPTURE(copy);
    try {
      read(folder.write("sample", damaged(contents, random)));
    } catch (const error& refusal) {
      ++refused;
      const std::string message = refusal.what();
      if (message.find("sample") == std::string::npos) FAIL_CHECK(message);
    }
  }
  CHECK(refused > 0);
}

}  // namespace ingot::test
