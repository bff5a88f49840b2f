#include <algorithm>
#include <string>

#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/tag_values.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {
namespace {

// An amount is positive and finite, and blanks around it mean nothing.
void check_amounts(std::string_view text) {
  const std::string padded = " " + std::string(text) + " ";
  for (const auto parse : {parse_speed_kmh, parse_length_m, parse_weight_t, parse_duration_s}) {
    const std::optional<double> amount = parse(text);
    require(!amount || (std::isfinite(*amount) && *amount > 0));
    require(parse(padded) == amount);
  }
  for (const Size::Dimension dimension : {Size::kHeight, Size::kLength, Size::kWeight}) {
    const std::optional<std::int64_t> measure = parse_measure(dimension, text);
    require(!measure || (*measure > 0 && *measure < Size::kUnlimited));
  }
}

// A condition that is understood binds some vehicle, and spares one of no size.
void check_condition(std::string_view condition) {
  if (const std::optional<Size> spared = largest_spared_by(condition, {"trailer"}))
    require(*spared != Size::unlimited() && Size().fits(*spared));
  if (names_deliveries(condition)) require(condition.find("de") != std::string_view::npos);
}

}  // namespace

void fuzz_tags(std::string_view bytes) {
  constexpr std::size_t kLongestValue = 1024;  // libosmium refuses a longer one.
  const std::string_view text = bytes.substr(0, kLongestValue);
  for (const std::string_view part : split_list(text)) {
    require(!part.empty() && lies_within(part, text) && trim(part) == part);
    check_amounts(part);
  }
  for (const std::string_view word : split_words(text)) require(!word.empty() && lies_within(word, text));
  const std::vector<Clause> clauses = parse_clauses(text);
  require(std::ssize(clauses) <= std::ranges::count(text, '@'));
  for (const Clause& clause : clauses) {
    require(to_lower(clause.value) == clause.value && clause.condition.find_first_of("()@") == std::string::npos);
    check_condition(clause.condition);
  }
}

}  // namespace waymark::fuzz
