#include "preprocess/profiles/turn_lanes.h"

#include <algorithm>

#include "preprocess/profiles/access.h"
#include "preprocess/profiles/lanes.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

// In the order of Arrow.
constexpr std::array<std::string_view, kArrowCount> kArrowNames = {
    "none",  "through",     "sharp_left", "left",          "slight_left",   "slight_right",
    "right", "sharp_right", "reverse",    "merge_to_left", "merge_to_right"};

bool is_bus_lane(const Profile& profile, const Tags& tags, std::string_view direction, std::size_t lane) {
  return std::ranges::any_of(std::array{"bus", "psv"}, [&](std::string_view name) {
    const std::string_view directed = tags.get(name, "lanes", direction);
    const std::vector<std::string_view> lanes = split_lanes(directed.empty() ? tags.get(name, "lanes") : directed);
    return lane < lanes.size() && lanes[lane] == "designated" && std::ranges::count(profile.classes, name) == 0;
  });
}

}  // namespace

std::optional<TurnLanes> parse_turn_lanes(std::string_view value) {
  TurnLanes lanes{};
  const std::vector<std::string_view> values = split_lanes(value);
  if (values.size() > lanes.size()) return std::nullopt;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (const std::string_view name : split_words(values[i])) {
      const auto* const known = std::ranges::find(kArrowNames, name);
      if (known == kArrowNames.end()) return std::nullopt;
      lanes[i] |= only(static_cast<Arrow>(known - kArrowNames.begin()));
    }
    if (lanes[i] == 0) lanes[i] = only(Arrow::kNone);
  }
  return lanes;
}

std::optional<TurnLanes> turn_lanes(const Profile& profile, const Tags& tags, std::size_t direction) {
  if (profile.mode != "driving") return std::nullopt;
  std::string_view value = tags.get("turn", "lanes", kDirections[direction]);
  // On a road with traffic both ways, the plain key does not tell which lanes it means.
  if (value.empty() && !tags["turn:lanes"].empty() && !traffic_directions(profile, tags)[1 - direction])
    value = tags["turn:lanes"];
  const std::optional<TurnLanes> all = value.empty() ? std::nullopt : parse_turn_lanes(value);
  if (!all) return std::nullopt;

  const auto count = static_cast<std::size_t>(std::ranges::find(*all, 0) - all->begin());
  const std::vector<bool> closed = closed_lanes(profile, tags, kDirections[direction], count);
  TurnLanes open{};
  for (std::size_t i = 0, kept = 0; i < count; ++i) {
    // Traffic that turns may often use a bus lane.
    const bool turns = (*all)[i] >= only(Arrow::kSharpLeft);
    if (!closed[i] && (turns || !is_bus_lane(profile, tags, kDirections[direction], i))) open[kept++] = (*all)[i];
  }
  return std::ranges::max(open) > only(Arrow::kNone) ? std::optional(open) : std::nullopt;
}

}  // namespace waymark
