#pragma once

#include <ingot/error.hpp>

#include <catch2/catch_test_macros.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

namespace ingot::test {

/// Checks that `action` throws an `ingot::error` whose message holds each of `phrases`.
template <class Action>
void check_refused(const Action& action, std::initializer_list<std::string_view> phrases) {
  try {
    action();
    FAIL_CHECK("nothing was thrown; expected: " << *phrases.begin());
  } catch (const error& refusal) {
    const std::string message = refusal.what();
    for (const std::string_view phrase : phrases) {
      CAPTURE(message, phrase);
      CHECK(message.find(phrase) != std::string::npos);
    }
  }
}

}  // namespace ingot::test
