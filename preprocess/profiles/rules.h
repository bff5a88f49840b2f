#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "engine/graph/markings.h"
#include "engine/weighting/timed_rules.h"
#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

// The tag logic that all profiles share: what an OSM object means for one profile.
namespace waymark {

// Numbers the distinct values that one profile's map has.
template <class Id, class Value>
class Numbering {
 public:
  Id id_of(const std::optional<Value>& value) {
    if (!value) return kNone<Id>;
    const auto [entry, added] = ids_.try_emplace(*value, id_at<Id>(all_.size()));
    if (added) all_.push_back(*value);
    return entry->second;
  }

  const IdArray<Id, Value>& all() const { return all_; }

 private:
  std::map<Value, Id> ids_;
  IdArray<Id, Value> all_;
};

using LimitsTable = Numbering<LimitsId, Limits>;

// A rule of TimedRules, before its place and with that its time zone are known.
struct TimedRule {
  std::vector<std::string> schedules;
  std::vector<TimedRules::Case> cases;
  std::string tags;

  friend auto operator<=>(const TimedRule&, const TimedRule&) = default;
};

enum class TimedRuleId : std::uint32_t {};
using TimedRulesTable = Numbering<TimedRuleId, TimedRule>;
inline constexpr std::array<TimedRuleId, 2> kNeitherTimed = {kNone<TimedRuleId>, kNone<TimedRuleId>};

// Arrays of two hold the way's own direction first, then the opposite one.
struct WayRules {
  static constexpr std::int32_t kBySpeed = -1;

  std::array<Access, 2> access{};
  RoadClass road_class = road_class_of("other");
  bool is_link = false;
  bool is_main_road = false;
  bool speaks_of_toll = false;
  bool tells_driving_side = false;  // A roundabout that is driven in its way's direction.
  DrivingSide side = DrivingSide::kUnknown;
  std::array<std::uint16_t, 2> flags{};  // Those of an Arc that do not follow from the access.
  std::array<LimitsId, 2> limits = {kNone<LimitsId>, kNone<LimitsId>};
  std::array<TurnLanesId, 2> lanes = {kNone<TurnLanesId>, kNone<TurnLanesId>};
  std::array<std::uint8_t, 2> class_limit_kmh{};
  std::array<WeightRange, 2> toll_payers{};
  std::array<float, 2> speed_kmh{};
  std::array<std::int32_t, 2> duration = {kBySpeed, kBySpeed};  // Centiseconds for the whole way.
  std::int32_t wait = 0;                                        // Centiseconds before a ferry leaves.
  float weight_factor = 1;
  std::array<TimedRuleId, 2> timed = kNeitherTimed;

  void copy_direction(std::size_t to, const WayRules& other, std::size_t from) {
    const auto copy = [&](auto... pairs) { (((this->*pairs)[to] = (other.*pairs)[from]), ...); };
    copy(&WayRules::access, &WayRules::flags, &WayRules::limits, &WayRules::class_limit_kmh, &WayRules::toll_payers,
         &WayRules::speed_kmh, &WayRules::duration);
  }

  bool is_usable() const { return access[0] != Access::kClosed || access[1] != Access::kClosed; }
  bool is_banned(std::size_t direction) const { return (flags[direction] & Arc::kBanned) != 0; }

  // A street that the network leaves out, but that steps must know of.
  bool is_side_road() const { return !is_usable() && (is_banned(0) || is_banned(1)); }

  friend bool operator==(const WayRules&, const WayRules&) = default;
};

struct NodeRules {
  Access access = Access::kOpen;
  bool is_turning_place = false;
  // These three go by the direction of the way that the vehicle arrives on.
  std::array<std::uint16_t, 2> delay{};  // Centiseconds.
  std::array<LimitsId, 2> limits = {kNone<LimitsId>, kNone<LimitsId>};
  std::array<TimedRuleId, 2> timed = kNeitherTimed;
  // These three depend on the roads that meet there: see settle_barriers.
  Access access_on_main_road = Access::kOpen;
  std::array<TimedRuleId, 2> timed_on_main_road = kNeitherTimed;
  bool is_toll_point = false;

  bool is_signal = false;
  bool is_mini_roundabout = false;
  NameId exit_number = kNone<NameId>;

  bool has_limits() const { return limits != NodeRules().limits; }
  friend bool operator==(const NodeRules&, const NodeRules&) = default;
};

struct RestrictionRules {
  enum class Kind : std::uint8_t { kNo, kOnly, kConditional, kUnknown };
  enum class Turn : std::uint8_t { kLeft, kRight, kStraight, kBack, kAny };

  Kind kind;
  Turn turn = Turn::kAny;
  TimedRuleId timed = kNone<TimedRuleId>;  // If so, it binds in that rule's closed cases.
  bool binds_without_time = true;

  friend bool operator==(const RestrictionRules&, const RestrictionRules&) = default;
};

// These functions pass over whatever depends on the time. See timed_cases.h.
WayRules way_rules(const Profile& profile, const Tags& tags, LimitsTable& limits);

NodeRules node_rules(const Profile& profile, const Tags& tags, LimitsTable& limits);

enum class Object : std::uint8_t { kRoad, kNode };

// Nothing if the object limits no vehicle in that direction, which is "forward" or "backward".
std::optional<Limits> tagged_limits(const Profile& profile, const Tags& tags, std::string_view direction,
                                    Object object);

// Nothing if the relation is no turn restriction, or is one for other vehicles.
std::optional<RestrictionRules> restriction_rules(const Profile& profile, const Tags& tags);

}  // namespace waymark
