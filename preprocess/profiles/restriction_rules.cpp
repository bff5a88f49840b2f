#include <algorithm>

#include "preprocess/profiles/access.h"
#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/rules.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

using Kind = RestrictionRules::Kind;
using Turn = RestrictionRules::Turn;

constexpr std::string_view kPrefix = "restriction:";

RestrictionRules parse_sign(std::string_view value) {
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

// A list of signs of one kind is as good as any of them, since the members say which turn is meant.
RestrictionRules parse_restriction(std::string_view list) {
  const std::string lower = to_lower(list);
  RestrictionRules rules = {Kind::kUnknown};
  for (const std::string_view part : split_list(lower)) {
    const RestrictionRules sign = parse_sign(part);
    if (sign.kind == Kind::kUnknown) continue;
    if (rules.kind != Kind::kUnknown && rules.kind != sign.kind) return {Kind::kUnknown};
    rules = {sign.kind, rules.kind == Kind::kUnknown ? sign.turn : Turn::kAny};
  }
  return rules;
}

// Those whose restrictions bind the vehicle, the most specific first.
std::vector<std::string_view> bound_classes(const Profile& profile) {
  std::vector<std::string_view> names(profile.classes.begin(), profile.classes.end());
  names.insert(std::ranges::find_if(names, covers_lighter_classes), profile.lighter_classes.begin(),
               profile.lighter_classes.end());
  return names;
}

}  // namespace

std::optional<RestrictionRules> restriction_rules(const Profile& profile, const Tags& tags) {
  std::vector<std::string_view> names = bound_classes(profile);
  const std::string_view type = tags["type"] == "restriction:conditional" ? "restriction" : tags["type"];
  const bool is_for_class = type.starts_with(kPrefix) && std::ranges::count(names, type.substr(kPrefix.size())) > 0;
  if (type != "restriction" && !is_for_class) return std::nullopt;
  const auto is_own_class = [&](std::string_view name) { return std::ranges::count(profile.classes, name) > 0; };
  if (std::ranges::any_of(split_words(tags["except"]), is_own_class)) return std::nullopt;
  if (profile.obeys_restrictions || type != "restriction") names.emplace_back();

  std::optional<RestrictionRules> unread;  // Why it is skipped, unless a less specific tag can be obeyed.
  for (const std::string_view name : names) {
    const std::string_view value = tags.get("restriction", name);
    const std::string_view clauses = tags.get("restriction", name, "conditional");
    // A request's vehicle cannot change which turns exist, so the profile's own decides.
    for (const RestrictionRules rules : {parse_restriction(value), parse_restriction(value_for(profile, clauses))}) {
      if (rules.kind != Kind::kUnknown) return rules;
    }
    if (!clauses.empty()) unread = {Kind::kConditional};
    if (value == "none" && !profile.lighter_classes.contains(name)) return unread;
    if (!value.empty() && value != "none") unread = {Kind::kUnknown};
  }
  const bool is_for_others = std::ranges::any_of(tags, [&](const Tag& tag) { return tag.key.starts_with(kPrefix); });
  return unread || is_for_others || !profile.obeys_restrictions ? unread : RestrictionRules{Kind::kUnknown};
}

}  // namespace waymark
