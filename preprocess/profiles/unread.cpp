#include "preprocess/profiles/unread.h"

#include <algorithm>

#include "preprocess/profiles/access.h"
#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/limit_values.h"
#include "preprocess/profiles/speeds.h"
#include "preprocess/profiles/tag_values.h"
#include "preprocess/profiles/timed_tags.h"
#include "preprocess/profiles/turn_lanes.h"

namespace waymark {
namespace {

bool knows_access(const Profile& profile, std::string_view list) {
  const std::string lower = to_lower(list);
  return std::ranges::all_of(split_words(lower), [&](std::string_view word) {
    return parse_access(profile, word) != Access::kPrivate || profile.private_values.contains(word);
  });
}

bool knows_barrier(const Profile& profile, std::string_view list) {
  return profile.known_barriers.empty() || std::ranges::all_of(split_words(list), [&](std::string_view kind) {
           return profile.passable_barriers.contains(kind) || profile.known_barriers.contains(to_lower(kind));
         });
}

bool knows_conditions(const Profile& profile, std::string_view text) {
  const std::vector<Clause> clauses = parse_clauses(text);
  return !clauses.empty() && std::ranges::all_of(clauses, [&](const Clause& clause) {
    return names_deliveries(clause.condition) || largest_spared_by(clause.condition, profile.traits) ||
           is_timed_condition(profile, clause.condition);
  });
}

// Whether the plain tag's value is understood. Nothing if such tags mean nothing to the profile.
std::optional<bool> knows_value(const Profile& profile, std::string_view stem, std::string_view value, Object object) {
  constexpr auto kUnreadLimits = std::to_array<std::string_view>({"maxaxles", "maxbogieweight"});
  if (stem == "access" || std::ranges::count(profile.classes, stem) > 0) return knows_access(profile, value);
  if (stem.starts_with("max") && profile.vehicle != Size()) {
    const auto* limit = std::ranges::find(kLimitKeys, stem, &decltype(kLimitKeys)::value_type::first);
    if (limit != kLimitKeys.end()) return parse_limit(limit->second, value).has_value();
    if (std::ranges::count(kUnreadLimits, stem) > 0) return false;
  }
  if (stem == "hazmat" && profile.vehicle != Size()) return knows_access(profile, value);
  if (object == Object::kNode) return stem == "barrier" ? std::optional(knows_barrier(profile, value)) : std::nullopt;
  if (stem == "maxspeed" && profile.follows_limit) return parse_speed_limit(profile, value).has_value();
  if (stem == "oneway" && profile.obeys_oneway) return parse_oneway(value).has_value();
  if (stem == "width" && profile.width.up_to > 0) return parse_limit(Size::kWidth, value).has_value();
  if (stem == "duration" || stem == "interval") return parse_duration_s(value).has_value();
  return std::nullopt;
}

}  // namespace

bool is_class_of(const Profile& profile, std::string_view name) {
  return std::ranges::count(profile.classes, name) > 0 || profile.lighter_classes.contains(name) ||
         profile.classes_by_weight.contains(name);
}

bool qualifies_for(const Profile& profile, std::string_view qualifiers) {
  constexpr auto kGeneral =
      std::to_array<std::string_view>({"forward", "backward", "lanes", "conditional", "physical", "legal", "unladen"});
  while (!qualifiers.empty()) {
    const std::string_view word = qualifiers.substr(1, qualifiers.find(':', 1) - 1);
    if (std::ranges::count(kGeneral, word) == 0 && !is_class_of(profile, word)) return false;
    qualifiers.remove_prefix(1 + word.size());
  }
  return true;
}

bool is_unread(const Profile& profile, const Tag& tag, Object object) {
  if (profile.mode == "driving" && tag.key.starts_with("turn:lanes") && qualifies_for(profile, tag.key.substr(4)))
    return !parse_turn_lanes(tag.value);
  const std::string_view stem = tag.key.substr(0, tag.key.find(':'));
  if (stem == "toll" && tag.key.ends_with(":conditional")) return qualifies_for(profile, tag.key.substr(stem.size()));
  const std::optional<bool> is_known = knows_value(profile, stem, tag.value, object);
  if (!is_known.has_value() || !qualifies_for(profile, tag.key.substr(stem.size()))) return false;
  return tag.key.ends_with(":conditional") ? !knows_conditions(profile, tag.value) : !*is_known;
}

}  // namespace waymark
