#include "preprocess/profiles/timed_tags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/clock/opening_hours.h"
#include "engine/weighting/timed_rules.h"
#include "preprocess/profiles/access.h"
#include "preprocess/profiles/tag_values.h"
#include "preprocess/profiles/unread.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::string_view kConditionalSuffix = ":conditional";
constexpr auto kOldHourKeys = std::to_array<std::string_view>({"hour_on", "hour_off", "day_on", "day_off"});

bool is_schedule(std::string_view text) {
  try {
    std::ignore = OpeningHours(text);
    return true;
  } catch (const Error&) {
    return false;
  }
}

// "weight>=7.5" for "weight<7.5". Empty for any other kind of condition.
std::string negated_size(const Profile& profile, std::string_view condition) {
  const std::size_t sign = condition.find('<');
  if (sign == std::string_view::npos || condition.find(" and ") != std::string_view::npos) return {};
  const bool or_equal = condition.substr(sign).starts_with("<=");
  std::string negated = fmt::format("{}{}{}", condition.substr(0, sign),
                                    or_equal ? ">" : ">=", condition.substr(sign + (or_equal ? 2 : 1)));
  return largest_spared_by(negated, profile.traits) ? negated : std::string();
}

bool is_known_without_time(const Profile& profile, std::string_view condition) {
  return names_deliveries(condition) || largest_spared_by(condition, profile.traits);
}

// A condition holds in all of its `hours` if `also` does, and at any time if `or_else` does.
struct TimedCondition {
  std::vector<std::string> hours;
  std::string also;
  std::string or_else;
};

TimedCondition part_times(const Profile& profile, std::string_view condition) {
  constexpr std::string_view kAnd = " and ";
  TimedCondition parted;
  std::vector<std::string_view> others;
  for (std::string_view rest = condition; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find(kAnd));
    rest.remove_prefix(std::min(rest.size(), part.size() + kAnd.size()));
    // In "07:00-09:00 and 16:00-18:00", the word adds a span.
    const auto has_times = [](std::string_view hours) { return hours.find(':') != std::string_view::npos; };
    if (is_schedule(part) && has_times(part) && !parted.hours.empty() && has_times(parted.hours.back())) {
      parted.hours.back().append(",").append(trim(part));
    } else if (is_schedule(part)) {
      parted.hours.emplace_back(trim(part));
    } else {
      others.push_back(trim(part));
    }
  }
  if (!parted.hours.empty() || others.size() > 1) {
    parted.also = fmt::format("{}", fmt::join(others, kAnd));
    return parted;
  }
  // Such as "delivery; 06:00-10:00".
  const std::string list = as_list(condition);
  std::vector<std::string_view> parts = split_list(list);
  const auto untimed = std::ranges::stable_partition(
      parts, [&](std::string_view part) { return !is_known_without_time(profile, part); });
  const std::string hours = fmt::format("{}", fmt::join(parts.begin(), untimed.begin(), "; "));
  if (!is_schedule(hours)) return {};
  return {{hours}, "", fmt::format("{}", fmt::join(untimed, "; "))};
}

// Conditions are read in lower case, but the syntax has "Mo", "Jan" and "PH".
std::string capitalised(std::string hours) {
  const auto is_letter = [&](std::size_t i) { return std::isalpha(static_cast<unsigned char>(hours[i])) != 0; };
  for (std::size_t i = 0; i < hours.size(); ++i) {
    const bool begins_name = (i == 0 || !is_letter(i - 1)) && hours.compare(i, 3, "off") != 0;
    if (begins_name || (i > 0 && hours.compare(i - 1, 2, "Ph") == 0))
      hours[i] = static_cast<char>(std::toupper(static_cast<unsigned char>(hours[i])));
  }
  return hours;
}

// Empty if they are incomplete.
std::string old_hours_of(const Tags& tags) {
  const std::vector<std::string_view> starts = split_list(tags["hour_on"]);
  const std::vector<std::string_view> ends = split_list(tags["hour_off"]);
  if (starts.size() != ends.size() || tags["day_on"].empty() != tags["day_off"].empty()) return {};
  std::string hours = tags["day_on"].empty() ? "" : fmt::format("{}-{} ", tags["day_on"], tags["day_off"]);
  const auto minutes = [](std::string_view time) { return time.find(':') == std::string_view::npos ? ":00" : ""; };
  for (std::size_t i = 0; i < starts.size(); ++i)
    hours += fmt::format("{}{}{}-{}{}", i > 0 ? "," : "", starts[i], minutes(starts[i]), ends[i], minutes(ends[i]));
  return to_lower(trim(hours));
}

bool is_access_key(const Profile& profile, std::string_view key) {
  const std::string_view stem = key.substr(0, key.find(':'));
  return stem == "access" || is_class_of(profile, stem);
}

bool bears_on_routes(const Profile& profile, std::string_view key) {
  const std::string_view stem = key.substr(0, key.find(':'));
  constexpr auto kStems =
      std::to_array<std::string_view>({"oneway", "hazmat", "restriction", "except", "foot", "locked"});
  return (is_access_key(profile, key) || stem.starts_with("max") || std::ranges::count(kStems, stem) > 0) &&
         (stem == "hazmat" || qualifies_for(profile, key.substr(stem.size())));
}

bool has_opening_hours(const Tags& tags) { return !tags["opening_hours"].empty() && !tags["barrier"].empty(); }

void set_tag(Tags& tags, std::string_view key, std::string_view value) {
  std::erase_if(tags, [&](const Tag& tag) { return tag.key == key; });
  if (!value.empty()) tags.push_back({key, value});
}

}  // namespace

bool is_timed_condition(const Profile& profile, std::string_view condition) {
  const TimedCondition parted = part_times(profile, condition);
  return !parted.hours.empty() && (parted.also.empty() || is_known_without_time(profile, parted.also) ||
                                   !negated_size(profile, parted.also).empty());
}

bool TimedTags::may_concern(const Tags& tags) {
  return std::ranges::any_of(tags,
                             [](const Tag& tag) {
                               return tag.key.ends_with(kConditionalSuffix) || tag.key == "hour_on" ||
                                      tag.key == "day_on";
                             }) ||
         has_opening_hours(tags);
}

TimedTags::TimedTags(const Profile& profile, const Tags& tags) : profile_(profile), tags_(tags) {
  for (const Tag& tag : tags) {
    if (tag.key.ends_with(kConditionalSuffix) && bears_on_routes(profile, tag.key)) read_conditional(tag);
  }
  if (!tags["hour_on"].empty() || !tags["day_on"].empty()) read_old_hours();
  if (has_opening_hours(tags)) read_opening_hours();
}

// A barrier is locked outside them.
void TimedTags::read_opening_hours() {
  const Tag source = {"opening_hours", tags_["opening_hours"]};
  const std::string hours = to_lower(source.value);
  if (hours == "24/7") return;
  if (const std::optional<unsigned> needs = is_schedule(hours) ? set_of({hours}) : std::nullopt) {
    conditionals_.insert(conditionals_.begin(), {"locked", source, {{{"no", ""}, *needs}}, "yes"});
  } else {
    unread_keys_.push_back(source.key);
  }
}

// Nothing if that would make too many.
std::optional<unsigned> TimedTags::set_of(const std::vector<std::string>& hours) {
  unsigned set = 0;
  for (const std::string& each : hours) {
    const std::string schedule = capitalised(each);
    const auto position = static_cast<std::size_t>(std::ranges::find(schedules_, schedule) - schedules_.begin());
    if (position == TimedRules::kMostSchedules) return std::nullopt;
    if (position == schedules_.size()) schedules_.push_back(schedule);
    set |= 1U << position;
  }
  return set;
}

void TimedTags::read_conditional(const Tag& tag) {
  Conditional conditional = {std::string(tag.key.substr(0, tag.key.size() - kConditionalSuffix.size())), tag};
  for (const Clause& clause : parse_clauses(tag.value)) {
    const auto [hours, also, or_else] = part_times(profile_, clause.condition);
    const std::optional<unsigned> needs = set_of(hours);
    if (!needs) unread_keys_.push_back(tag.key);
    if (needs.value_or(0) == 0) {
      conditional.clauses.push_back({clause});
      continue;
    }
    if (!or_else.empty()) conditional.clauses.push_back({{clause.value, or_else}});
    conditional.clauses.push_back({{clause.value, also}, needs.value_or(0)});
  }
  if (std::ranges::any_of(conditional.clauses, &TimedClause::needs)) conditionals_.push_back(std::move(conditional));
}

// These keys do not say which tag they qualify. So they count for a turn restriction, or else for a sole yes or no.
void TimedTags::read_old_hours() {
  Tags qualified;
  std::ranges::copy_if(tags_, std::back_inserter(qualified), [&](const Tag& tag) {
    if (!bears_on_routes(profile_, tag.key) || tag.key.ends_with(kConditionalSuffix)) return false;
    return tag.key.starts_with("restriction") || tag.key.starts_with("oneway") || is_access_key(profile_, tag.key);
  });
  const auto is_restriction = [](const Tag& tag) { return tag.key.starts_with("restriction"); };
  const bool is_clear =
      std::ranges::all_of(qualified, is_restriction) ||
      (qualified.size() == 1 && (qualified.front().value == "yes" || qualified.front().value == "no"));
  const std::string hours = old_hours_of(tags_);
  const std::optional<unsigned> needs = is_clear && is_schedule(hours) ? set_of({hours}) : std::nullopt;
  if (!needs) {
    unread_keys_.insert(unread_keys_.end(), kOldHourKeys.begin(), kOldHourKeys.end());
    return;
  }
  for (const Tag& tag : qualified) {
    const bool permits = tag.value == "yes" && is_access_key(profile_, tag.key);
    // First, so that a conditional tag for the same key has the last word.
    conditionals_.insert(conditionals_.begin(),
                         {std::string(tag.key), tag, {{{std::string(tag.value), ""}, *needs}}, permits ? "no" : ""});
  }
}

// The last clause that holds is the one that counts.
void TimedTags::resolve(const Conditional& conditional, unsigned set, Tags& tags) {
  const auto keep = [&](std::string text) -> std::string_view { return texts_.emplace_back(std::move(text)); };
  const std::string& key = conditional.key;
  if (conditional.otherwise) set_tag(tags, key, *conditional.otherwise);
  std::string untimed;
  for (const TimedClause& clause : conditional.clauses) {
    if ((clause.needs & set) != clause.needs) continue;
    // A timed clause for small vehicles counts for all. If it permits, it comes with a ban on the large.
    const std::string too_large = clause.needs != 0 ? negated_size(profile_, clause.condition) : std::string();
    const bool permits = is_access_key(profile_, key) && parse_access(profile_, clause.value) >= Access::kDestination;
    if (!clause.condition.empty() && too_large.empty()) {
      untimed += fmt::format("{}{} @ ({})", untimed.empty() ? "" : "; ", clause.value, clause.condition);
    } else if (clause.needs != 0) {
      const std::string_view for_the_large = tags[key].empty() || !untimed.empty() ? "no" : tags[key];
      untimed = too_large.empty() || !permits ? "" : fmt::format("{} @ ({})", for_the_large, too_large);
      set_tag(tags, key, clause.value);
    }
  }
  if (!conditional.otherwise) set_tag(tags, conditional.source.key, keep(std::move(untimed)));
}

Tags TimedTags::during(unsigned set) {
  Tags tags = tags_;
  for (const Conditional& conditional : conditionals_) resolve(conditional, set, tags);
  return tags;
}

std::string TimedTags::described(unsigned set) const {
  std::string text;
  for (const Conditional& conditional : conditionals_) {
    for (const TimedClause& clause : conditional.clauses) {
      if ((clause.needs & set) == 0) continue;
      std::vector<std::string_view> hours;
      for (std::size_t i = 0; i < schedules_.size(); ++i) {
        if ((clause.needs >> i & 1U) != 0) hours.emplace_back(schedules_[i]);
      }
      text += fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}", '\0', conditional.key, clause.value, fmt::join(hours, " AND "),
                          clause.condition);
    }
  }
  return text;
}

}  // namespace waymark
