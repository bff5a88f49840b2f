#include "preprocess/profiles/conditions.h"

#include <algorithm>
#include <array>

#include "preprocess/profiles/tag_values.h"

namespace waymark {

std::vector<Clause> parse_clauses(std::string_view text) {
  std::vector<Clause> clauses;
  const std::string lower = to_lower(text);
  for (std::string_view rest = lower; rest.find('@') != std::string_view::npos;) {
    // Mappers leave out the brackets round a list, too. So a clause ends where the next one's value begins.
    const std::size_t at = rest.find('@');
    const std::size_t next_at = rest.find('@', at + 1);
    const std::size_t end = next_at == std::string_view::npos ? rest.size() : rest.rfind(';', next_at);
    if (end == std::string_view::npos || end < at) break;
    std::string condition(rest.substr(at + 1, end - at - 1));
    std::erase_if(condition, [](char letter) { return letter == '(' || letter == ')'; });
    clauses.push_back({std::string(trim(rest.substr(0, at))), std::string(trim(condition))});
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return clauses;
}

bool names_deliveries(std::string_view condition) {
  std::string list(condition);
  std::ranges::replace(list, ',', ';');
  for (std::size_t at = 0; (at = list.find(" or ")) != std::string::npos;) list.replace(at, 4, ";");
  return list.find(" and ") == std::string::npos && std::ranges::any_of(split_list(list), [](std::string_view user) {
           return user == "destination" || user == "delivery";
         });
}

std::optional<Size> largest_spared_by(std::string_view condition) {
  constexpr auto kProperties =
      std::to_array<std::pair<std::string_view, Size::Dimension>>({{"height", Size::kHeight},
                                                                   {"width", Size::kWidth},
                                                                   {"length", Size::kLength},
                                                                   {"weight", Size::kWeight},
                                                                   {"weightrating", Size::kWeight},
                                                                   {"maxweight", Size::kWeight},
                                                                   {"maxweightrating", Size::kWeight},
                                                                   {"axleload", Size::kAxleLoad}});
  Size size = Size::unlimited();
  if (condition == "hazmat") {
    size.of[Size::kHazmat] = 0;
    return size;
  }
  const std::size_t sign = condition.find('>');
  const auto* property =
      std::ranges::find(kProperties, trim(condition.substr(0, sign)), &decltype(kProperties)::value_type::first);
  if (sign == std::string_view::npos || property == kProperties.end()) return std::nullopt;
  const bool or_equal = condition.substr(sign).starts_with(">=");
  const std::optional<std::int64_t> amount =
      parse_measure(property->second, condition.substr(sign + (or_equal ? 2 : 1)));
  if (!amount) return std::nullopt;
  size.of[property->second] = *amount - (or_equal ? 1 : 0);
  return size;
}

}  // namespace waymark
