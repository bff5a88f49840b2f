#pragma once

#include <vector>

#include "preprocess/profiles/rules.h"

// As the functions of rules.h, with the tags that depend on the time. They ask those once for each case.
namespace waymark {

// A direction that is open only at times has the flag kTimedOnly, and else is as in the first such case.
WayRules timed_way_rules(const Profile& profile, const Tags& tags, LimitsTable& limits, TimedRulesTable& timed);

NodeRules timed_node_rules(const Profile& profile, const Tags& tags, LimitsTable& limits, TimedRulesTable& timed);

// One for each sign that the relation has at some time.
std::vector<RestrictionRules> timed_restriction_rules(const Profile& profile, const Tags& tags, TimedRulesTable& timed);

}  // namespace waymark
