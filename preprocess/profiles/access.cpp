#include "preprocess/profiles/access.h"

#include <algorithm>

#include "preprocess/profiles/conditions.h"
#include "preprocess/profiles/lanes.h"
#include "preprocess/profiles/tables.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

constexpr Directions kBothWays = {true, true};

// Reads one class after another, from the most specific on.
class AccessReader {
 public:
  AccessReader(const Profile& profile, const Tags& tags, std::string_view direction)
      : profile_(profile), tags_(tags), direction_(direction) {}

  // Nothing if no tag speaks of the class. A narrower class's exemption for deliveries outlasts a wider one's ban.
  std::optional<Access> read(std::string_view name) {
    for (const std::string_view direction : {direction_, std::string_view()}) {
      if (admits_deliveries(profile_, access_tag(tags_, name, direction, "conditional"))) least_ = Access::kDestination;
      if (const auto access = parse_access(profile_, access_tag(tags_, name, direction))) return exempted(*access);
    }
    return std::nullopt;
  }

  Access exempted(Access access) const { return access == Access::kClosed ? least_ : access; }

 private:
  const Profile& profile_;
  const Tags& tags_;
  std::string_view direction_;
  Access least_ = Access::kClosed;
};

Access tagged_access(const Profile& profile, const Tags& tags, std::string_view direction, Permission permission,
                     Access otherwise = Access::kOpen) {
  Access ceiling = Access::kOpen;
  for (const std::string& lighter : profile.lighter_classes)
    ceiling = std::min(ceiling, AccessReader(profile, tags, direction).read(lighter).value_or(ceiling));
  AccessReader reader(profile, tags, direction);
  for (const std::string& name : profile.classes) {
    if (const auto access = reader.read(name))
      return covers_lighter_classes(name) ? std::min(*access, ceiling) : *access;
    if (permission == Permission::kOfOwnClass) break;
  }
  if (permission != Permission::kNotNeeded) return std::min(reader.exempted(Access::kClosed), ceiling);
  const std::optional<Access> general = reader.read("access");
  return std::min(general.value_or(reader.exempted(otherwise)), ceiling);
}

Access lane_access(const Profile& profile, const Tags& tags, std::string_view direction, Permission permission) {
  return has_any(tags, profile.closed_ways) ? Access::kClosed : tagged_access(profile, tags, direction, permission);
}

Directions both_of(Directions a, Directions b) { return {a[0] && b[0], a[1] && b[1]}; }

// What a conditional tag leaves open to a vehicle of the profile's size. That of a request may be smaller, so such a
// tag never opens a direction.
Directions open_by_size(const Profile& profile, const Tags& tags) {
  Directions open = kBothWays;
  const auto obey = [&](std::string_view name) {
    const std::string value = value_for(profile, tags.get("oneway", name, "conditional"));
    open = both_of(open, parse_oneway(value).value_or(kBothWays));
  };
  obey("");
  std::ranges::for_each(profile.classes, obey);
  return open;
}

Directions implied_oneway(const Profile& profile, const Tags& tags) {
  return {true, !has_any(tags, profile.implied_oneway)};
}

// Whether the road has one of the `wanted` tags, other than for a track that is mapped as a way of its own:
// `cycleway:right=separate` voids `cycleway:right:oneway`.
bool has_on_road(const Profile& profile, const Tags& tags, const TagSet& wanted) {
  const auto is_voided = [&](std::string_view key) {
    return std::ranges::any_of(tags, [&](const Tag& track) {
      return is_among(track, profile.separate_tracks) &&
             key.starts_with(std::string(track.key.substr(0, track.key.find(":both"))) + ':') &&
             key.ends_with(":oneway");
    });
  };
  return std::ranges::any_of(tags, [&](const Tag& tag) { return is_among(tag, wanted) && !is_voided(tag.key); });
}

Directions general_oneway(const Profile& profile, const Tags& tags) {
  if (tags["conveying"] == "forward") return {true, false};
  if (tags["conveying"] == "backward") return {false, true};
  const bool obeys = profile.obeys_oneway || has_any(tags, profile.binding_oneway);
  if (!obeys || has_on_road(profile, tags, profile.contraflow)) return kBothWays;
  const Directions open = parse_oneway(tags["oneway"]).value_or(implied_oneway(profile, tags));
  return {open[0] || has_on_road(profile, tags, profile.opens_forward),
          open[1] || has_on_road(profile, tags, profile.opens_backward)};
}

}  // namespace

bool covers_lighter_classes(std::string_view name) { return name == "motor_vehicle" || name == "vehicle"; }

std::optional<Access> parse_access(const Profile& profile, std::string_view list) {
  if (list.empty()) return std::nullopt;
  std::optional<Access> best;
  std::string values = to_lower(list);
  std::ranges::replace(values, ',', ';');
  for (const std::string_view value : split_list(values)) {
    if (value == "unknown") continue;
    Access access = profile.open_values.contains(value) ? Access::kOpen : Access::kPrivate;
    if (profile.destination_values.contains(value)) access = Access::kDestination;
    if (profile.closed_values.contains(value)) access = Access::kClosed;
    best = std::max(best.value_or(access), access);
  }
  return best;
}

bool admits_deliveries(const Profile& profile, std::string_view clauses) {
  return !clauses.empty() && std::ranges::any_of(parse_clauses(clauses), [&](const Clause& clause) {
    return names_deliveries(clause.condition) &&
           parse_access(profile, clause.value).value_or(Access::kClosed) >= Access::kDestination;
  });
}

std::string_view access_tag(const Tags& tags, std::string_view name, std::string_view direction,
                            std::string_view suffix) {
  const std::string_view value = tags.get(name, direction, suffix);
  return value.empty() ? tags.get("access", name, direction, suffix) : value;
}

std::vector<bool> closed_lanes(const Profile& profile, const Tags& tags, std::string_view direction,
                               std::size_t count) {
  const std::vector<Tags> lanes = tags_by_lane(profile, tags, direction);
  std::vector<bool> closed(count);
  for (std::size_t i = 0; i < count && lanes.size() == count; ++i)
    closed[i] = lane_access(profile, lanes[i], direction, Permission::kNotNeeded) == Access::kClosed;
  return closed;
}

Access way_access(const Profile& profile, const Tags& tags, std::string_view direction, Permission permission) {
  const std::vector<Tags> lanes = tags_by_lane(profile, tags, direction);
  if (lanes.empty()) return lane_access(profile, tags, direction, permission);
  Access best = Access::kClosed;
  for (const Tags& lane : lanes) best = std::max(best, lane_access(profile, lane, direction, permission));
  // Mappers write "yes" for a lane that is like the rest of its road, so that lifts no ban.
  return std::min(best, tagged_access(profile, tags, direction, permission));
}

Access pushing_access(const Profile& profile, const Tags& tags, std::string_view direction) {
  if (has_any(tags, profile.permission_ways) || has_any(tags, profile.own_permission_ways)) return Access::kClosed;
  return std::min(way_access(profile, tags, direction, Permission::kNotNeeded),
                  AccessReader(profile, tags, direction).read("foot").value_or(Access::kOpen));
}

NodeAccess node_access(const Profile& profile, const Tags& tags) {
  std::vector<std::string_view> kinds = split_words(tags["barrier"]);
  const auto drop = [&](const Words& words) {
    std::erase_if(kinds, [&](std::string_view kind) { return words.contains(kind); });
  };
  // On a crossing, access tags and kerbs speak of those who cross.
  if (tags["highway"].find("crossing") != std::string_view::npos ||
      (!tags["crossing"].empty() && tags["railway"].empty())) {
    drop(profile.barriers_beside_crossings);
    if (kinds.empty()) return {Access::kOpen, Access::kOpen};
  }
  if (!kinds.empty() && has_any(tags, profile.blocking_barriers)) {
    // A right of way is no key. A tag for the vehicle's class tells of a way past.
    Access access = tagged_access(profile, tags, "", Permission::kOfAnyClass);
    if (access == Access::kPrivate) access = Access::kClosed;
    return {access, access};
  }
  drop(profile.passable_barriers);
  const Access unhindered = tagged_access(profile, tags, "", Permission::kNotNeeded);
  if (kinds.empty()) return {unhindered, unhindered};
  const Access hindered = tagged_access(profile, tags, "", Permission::kNotNeeded, Access::kClosed);
  const bool is_known = std::ranges::any_of(
      kinds, [&](std::string_view kind) { return profile.known_barriers.contains(to_lower(kind)); });
  return {hindered, is_known ? hindered : unhindered};
}

std::optional<Directions> parse_oneway(std::string_view list) {
  std::optional<Directions> open;
  for (const std::string_view part : split_list(list)) {
    const std::string value = to_lower(part);
    const bool forward = value == "yes" || value == "true" || value == "1";
    const bool backward = value == "-1" || value == "reverse";
    const bool both = value == "no" || value == "false" || value == "0" || value == "alternating";
    // A reversible road's direction depends on the hour, so neither is safe.
    if (!forward && !backward && !both && value != "reversible") continue;
    open = both_of(open.value_or(kBothWays), {forward || both, backward || both});
  }
  return open;
}

Directions open_directions(const Profile& profile, const Tags& tags) {
  const Directions by_size = open_by_size(profile, tags);
  Directions for_lighter = by_size;
  for (const std::string& lighter : profile.lighter_classes)
    for_lighter = both_of(for_lighter, parse_oneway(tags.get("oneway", lighter)).value_or(kBothWays));
  for (const std::string& name : profile.classes) {
    if (const auto open = parse_oneway(tags.get("oneway", name)))
      return both_of(*open, covers_lighter_classes(name) ? for_lighter : by_size);
  }
  return both_of(general_oneway(profile, tags), for_lighter);
}

Directions traffic_directions(const Profile& profile, const Tags& tags) {
  Directions open = parse_oneway(tags["oneway"]).value_or(implied_oneway(profile, tags));
  // These make a one-way street by other means.
  for (const std::string_view name : {"motorcar", "motor_vehicle", "vehicle", "access"}) {
    open = both_of(open, parse_oneway(tags.get("oneway", name)).value_or(kBothWays));
    open = both_of(open, {tags.get(name, "forward") != "no", tags.get(name, "backward") != "no"});
  }
  return open;
}

}  // namespace waymark
