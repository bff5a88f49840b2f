#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/tags.h"

namespace waymark {

// An object's tags, as far as their meaning to a profile depends on the time. For any set of its schedules, it gives
// tags without times that mean the same while just those are in force. The rest of the tag logic needs no clock.
class TimedTags {
 public:
  // Quick, and true of few objects.
  static bool may_concern(const Tags& tags);

  // Both must outlive it.
  TimedTags(const Profile& profile, const Tags& tags);

  // In OSM's opening-hours syntax. A set of them has a bit for each.
  const std::vector<std::string>& schedules() const { return schedules_; }

  // They view this object.
  Tags during(unsigned set);

  // The tags that name a schedule of the set, as TimedRules stores them.
  std::string described(unsigned set) const;

  // Whether the tag has times that could not be taken into account.
  bool is_unread(std::string_view key) const { return std::ranges::count(unread_keys_, key) > 0; }

 private:
  struct TimedClause : Clause {
    unsigned needs = 0;  // The schedules that must be in force. `condition` is what else it asks for.
  };

  struct Conditional {
    std::string key;  // Without ":conditional".
    Tag source;
    std::vector<TimedClause> clauses;
    std::optional<std::string> otherwise{};  // The plain tag's value, if not as tagged. Empty for no tag.
  };

  void read_conditional(const Tag& tag);
  void read_old_hours();
  void read_opening_hours();
  std::optional<unsigned> set_of(const std::vector<std::string>& hours);
  void resolve(const Conditional& conditional, unsigned set, Tags& tags);

  const Profile& profile_;
  const Tags& tags_;
  std::vector<std::string> schedules_;
  std::vector<Conditional> conditionals_;
  std::vector<std::string_view> unread_keys_;
  std::deque<std::string> texts_;  // That results view.
};

// Whether the condition names times, and nothing else that is unknown.
bool is_timed_condition(const Profile& profile, std::string_view condition);

}  // namespace waymark
