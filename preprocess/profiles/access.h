#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

// Who may use a way or pass a node, and in which directions.
namespace waymark {

inline constexpr std::array<std::string_view, 2> kDirections = {"forward", "backward"};
using Directions = std::array<bool, 2>;  // In that order.

// Whose tag it takes to open a way.
enum class Permission : std::uint8_t { kNotNeeded, kOfAnyClass, kOfOwnClass };

// Whether a class's tags speak of the profile's lighter classes too, and so do not overrule theirs.
bool covers_lighter_classes(std::string_view name);

// A list admits whom any of its parts admits. Nothing if it says nothing.
std::optional<Access> parse_access(const Profile& profile, std::string_view list);

// Whether a conditional tag's value has a clause such as "yes @ delivery".
bool admits_deliveries(const Profile& profile, std::string_view clauses);

// The value of `[access:]name[:direction][:suffix]`, where `name` is a class or "access".
std::string_view access_tag(const Tags& tags, std::string_view name, std::string_view direction,
                            std::string_view suffix = "");

// For each of a way's `count` lanes. None is closed if its tags on access speak of another number.
std::vector<bool> closed_lanes(const Profile& profile, const Tags& tags, std::string_view direction, std::size_t count);

// By its access tags, its lanes and the profile's closed tags.
Access way_access(const Profile& profile, const Tags& tags, std::string_view direction, Permission permission);

// For one who walks the vehicle: that needs no permission, but a ban on either it or walkers binds.
Access pushing_access(const Profile& profile, const Tags& tags, std::string_view direction);

struct NodeAccess {
  Access on_minor_road;
  Access on_main_road;  // Where a barrier of an unknown kind does not block.
};

NodeAccess node_access(const Profile& profile, const Tags& tags);

// A list leaves open what all of its parts do. Nothing if it says nothing.
std::optional<Directions> parse_oneway(std::string_view list);

// Those that one-way rules leave to the profile's vehicle.
Directions open_directions(const Profile& profile, const Tags& tags);

// Those in which a street is laid out for motor traffic, whoever is admitted.
Directions traffic_directions(const Profile& profile, const Tags& tags);

}  // namespace waymark
