#include "preprocess/profiles/lanes.h"

#include <algorithm>

#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

bool bears_on_access(const Profile& profile, std::string_view key) {
  return key == "access" || std::ranges::count(profile.classes, key) > 0 || profile.lighter_classes.contains(key) ||
         profile.closed_ways.contains(key);
}

// Those of `KEY:lanes:direction`, or else of `KEY:lanes`, under KEY.
Tags lane_lists(const Profile& profile, const Tags& tags, std::string_view direction) {
  Tags lists;
  for (const Tag& tag : tags) {
    const std::size_t end = tag.key.find(":lanes");
    const std::string_view key = tag.key.substr(0, end);
    if (end == std::string_view::npos || !bears_on_access(profile, key) || !lists[key].empty()) continue;
    std::string_view list = tags.get(key, "lanes", direction);
    if (list.empty()) list = tags.get(key, "lanes");
    if (!list.empty()) lists.push_back({key, list});
  }
  return lists;
}

}  // namespace

std::vector<Tags> tags_by_lane(const Profile& profile, const Tags& tags, std::string_view direction) {
  if (!profile.reads_lanes) return {};
  const Tags lists = lane_lists(profile, tags, direction);
  if (lists.empty()) return {};
  std::ptrdiff_t count = 0;
  for (const Tag& list : lists) count = std::max(count, std::ranges::count(list.value, '|') + 1);
  std::vector<Tags> lanes(static_cast<std::size_t>(count), tags);
  for (Tag rest : lists) {
    for (Tags& lane : lanes) {
      const std::size_t end = std::min(rest.value.find('|'), rest.value.size());
      const std::string_view value = trim(rest.value.substr(0, end));
      rest.value.remove_prefix(std::min(end + 1, rest.value.size()));
      // A blank keeps the road's access tag, but `hov=designated` speaks only of the lanes that repeat it.
      if (value.empty() && !profile.closed_ways.contains(rest.key)) continue;
      std::erase_if(lane, [&](const Tag& tag) { return tag.key == rest.key; });
      lane.push_back({rest.key, value});
    }
  }
  return lanes;
}

}  // namespace waymark
