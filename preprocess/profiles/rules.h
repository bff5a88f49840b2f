#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

// The tag logic that all profiles share: what an OSM object means for one vehicle.
namespace waymark {

// From worst to best.
enum class Access : std::uint8_t { kClosed, kPrivate, kDestination, kOpen };

// Arrays of two hold the way's own direction first, then the opposite one.
struct WayRules {
  static constexpr std::int32_t kBySpeed = -1;

  std::array<Access, 2> access{};
  bool is_ferry = false;
  bool is_roundabout = false;
  DrivingSide side = DrivingSide::kUnknown;
  std::array<float, 2> speed_kmh{};
  std::array<std::int32_t, 2> duration = {kBySpeed, kBySpeed};  // Centiseconds for the whole way.
  float weight_factor = 1;

  bool is_usable() const { return access[0] != Access::kClosed || access[1] != Access::kClosed; }
};

struct NodeRules {
  Access access = Access::kOpen;
  bool is_turning_place = false;
  std::array<std::uint16_t, 2> delay{};  // Centiseconds, by the direction of the way that the vehicle arrives on.

  friend bool operator==(const NodeRules&, const NodeRules&) = default;
};

struct RestrictionRules {
  enum class Kind : std::uint8_t { kNo, kOnly, kConditional, kUnknown };
  enum class Turn : std::uint8_t { kLeft, kRight, kStraight, kBack, kAny };

  Kind kind;
  Turn turn = Turn::kAny;
};

WayRules way_rules(const Profile& profile, const Tags& tags);

NodeRules node_rules(const Profile& profile, const Tags& tags);

// Nothing if the relation is no turn restriction, or is one for other vehicles.
std::optional<RestrictionRules> restriction_rules(const Profile& profile, const Tags& tags);

}  // namespace waymark
