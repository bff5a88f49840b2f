#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "http/protocol/url.h"

// The kinds of value that options take. Each throws a Refusal that says what it expected.
namespace waymark::http {

template <class Value>
using Choices = std::initializer_list<std::pair<std::string_view, Value>>;

template <class Value>
Value choose(const Option& option, std::string_view word, Choices<Value> choices) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : choices) {
    if (name == word) return value;
    names.push_back(name);
  }
  throw option.malformed(fmt::format("takes {}, not {}", fmt::join(names, " or "), quote(word)));
}

template <class Value>
Value choose(const Option& option, Choices<Value> choices) {
  return choose<Value>(option, option.value, choices);
}

inline bool flag(const Option& option) { return choose<bool>(option, {{"true", true}, {"false", false}}); }

inline double number(const Option& option, std::string_view text) {
  if (const std::optional<double> value = parse_number(text)) return *value;
  throw option.malformed(fmt::format("takes a number, not {}", quote(text)));
}

inline std::size_t whole_number(const Option& option, std::string_view text) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc() && end == text.end()) return value;
  throw option.malformed(fmt::format("takes a whole number, not {}", quote(text)));
}

}  // namespace waymark::http
