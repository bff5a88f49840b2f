#include <algorithm>

#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/rules.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

using Kind = RestrictionRules::Kind;
using Turn = RestrictionRules::Turn;

RestrictionRules parse_restriction(std::string_view value) {
  if (value == "no_entry" || value == "no_exit") return {Kind::kNo};
  constexpr std::array<std::pair<std::string_view, Turn>, 4> kTurns = {{{"left_turn", Turn::kLeft},
                                                                        {"right_turn", Turn::kRight},
                                                                        {"straight_on", Turn::kStraight},
                                                                        {"u_turn", Turn::kBack}}};
  for (const auto& [name, turn] : kTurns) {
    if (value.starts_with("no_") && value.substr(3) == name) return {Kind::kNo, turn};
    if (value.starts_with("only_") && value.substr(5) == name) return {Kind::kOnly, turn};
  }
  return {Kind::kUnknown};
}

}  // namespace

std::optional<RestrictionRules> restriction_rules(const Profile& profile, const Tags& tags) {
  constexpr std::string_view kPrefix = "restriction:";
  const auto is_own_class = [&](std::string_view name) { return std::ranges::count(profile.classes, name) > 0; };
  const std::string_view type = tags["type"];
  if (type != "restriction" && !(type.starts_with(kPrefix) && is_own_class(type.substr(kPrefix.size()))))
    return std::nullopt;
  if (std::ranges::any_of(split_list(tags["except"]), is_own_class)) return std::nullopt;

  std::vector<std::string> keys;
  keys.reserve(profile.classes.size() + 1);
  for (const std::string& name : profile.classes) keys.push_back(std::string(kPrefix) + name);
  if (profile.obeys_restrictions || type != "restriction") keys.emplace_back("restriction");
  for (const std::string& key : keys) {
    if (tags[key] == "none") return std::nullopt;
    if (!tags[key].empty()) return parse_restriction(to_lower(tags[key]));
  }
  for (const std::string& key : keys) {
    for (const auto& [value, condition] : parse_clauses(tags.get(key, "conditional"))) {
      // A request's vehicle cannot change which turns exist, so the profile's own decides.
      if (const auto spared = largest_spared_by(condition); spared && !profile.vehicle.fits(*spared))
        return parse_restriction(value);
    }
  }
  if (std::ranges::any_of(keys, [&](const std::string& key) { return !tags.get(key, "conditional").empty(); })) {
    return RestrictionRules{Kind::kConditional};
  }
  const bool is_for_others = std::ranges::any_of(tags, [&](const Tag& tag) { return tag.key.starts_with(kPrefix); });
  return is_for_others || !profile.obeys_restrictions ? std::nullopt : std::optional(RestrictionRules{Kind::kUnknown});
}

}  // namespace waymark
