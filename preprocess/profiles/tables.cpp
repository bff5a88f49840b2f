#include "preprocess/profiles/tables.h"

#include <algorithm>

#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

template <class Visit>
void for_each_number(const Tags& tags, const NumberByTag& numbers, const Visit& visit) {
  for (const Tag& tag : tags) {
    const auto by_value = numbers.find(tag.key);
    if (by_value == numbers.end()) continue;
    if (const auto number = look_up(by_value->second, tag.value)) {
      visit(*number);
    } else if (!is_one_word(tag.value)) {
      for (const std::string_view word : split_words(tag.value)) {
        if (const auto of_word = look_up(by_value->second, word)) visit(*of_word);
      }
    }
  }
}

}  // namespace

bool is_among(const Tag& tag, const TagSet& wanted) {
  const auto values = wanted.find(tag.key);
  if (values == wanted.end()) return false;
  const auto is_wanted = [&](std::string_view word) { return values->second.contains(word); };
  return is_wanted(tag.value) || (!is_one_word(tag.value) && std::ranges::any_of(split_words(tag.value), is_wanted));
}

bool has_any(const Tags& tags, const TagSet& wanted) {
  return !wanted.empty() && std::ranges::any_of(tags, [&](const Tag& tag) { return is_among(tag, wanted); });
}

std::optional<double> look_up(const NumberByWord& numbers, std::string_view word) {
  const auto found = numbers.find(word);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

double lowest_of(double bound, const Tags& tags, const NumberByTag& numbers) {
  for_each_number(tags, numbers, [&](double number) { bound = std::min(bound, number); });
  return bound;
}

double highest_of(double bound, const Tags& tags, const NumberByTag& numbers) {
  for_each_number(tags, numbers, [&](double number) { bound = std::max(bound, number); });
  return bound;
}

}  // namespace waymark
