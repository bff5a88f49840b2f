#include "preprocess/profiles/conditions.h"

#include <algorithm>
#include <array>

#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

std::optional<Size> largest_spared_by_one(std::string_view condition) {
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
  if (condition == "hazmat" || condition.starts_with("hazmat:")) {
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

}  // namespace

std::string as_list(std::string_view condition) {
  std::string list(condition);
  for (const std::string_view word : {" or ", " and "}) {
    for (std::size_t at = 0; (at = list.find(word)) != std::string::npos;) list.replace(at, word.size(), ";");
  }
  return list;
}

std::vector<Clause> parse_clauses(std::string_view text) {
  std::vector<Clause> clauses;
  if (text.empty()) return clauses;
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
  std::string list = as_list(condition);
  std::ranges::replace(list, ',', ';');
  return condition.find(" and ") == std::string_view::npos &&
         std::ranges::any_of(split_list(list),
                             [](std::string_view user) { return user == "destination" || user == "delivery"; });
}

std::optional<Size> largest_spared_by(std::string_view condition, const Words& traits) {
  const bool needs_all = condition.find(" and ") != std::string_view::npos;
  const std::string list = as_list(condition);
  std::vector<std::string_view> parts = split_list(list);
  const bool has_trait = std::erase_if(parts, [&](std::string_view part) { return traits.contains(part); }) > 0;
  if (has_trait && (parts.empty() || !needs_all)) {
    Size weightless = Size::unlimited();
    weightless.of[Size::kWeight] = 0;
    return weightless;
  }
  std::optional<Size> spared;
  for (const std::string_view part : parts) {
    const std::optional<Size> size = largest_spared_by_one(part);
    if (!size && needs_all) return std::nullopt;
    if (!size) continue;
    if (!spared) spared = size;
    for (std::size_t i = 0; i < Size::kDimensions; ++i) spared->of[i] = std::min(spared->of[i], size->of[i]);
  }
  return spared;
}

std::string value_for(const Profile& profile, std::string_view clauses) {
  std::string chosen;
  for (const auto& [value, condition] : parse_clauses(clauses)) {
    const std::optional<Size> spared = largest_spared_by(condition, profile.traits);
    if (spared && !profile.vehicle.fits(*spared)) chosen = value;
  }
  return chosen;
}

}  // namespace waymark
