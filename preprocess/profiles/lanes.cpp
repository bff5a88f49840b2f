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

std::vector<std::string_view> split_lanes(std::string_view value) {
  std::vector<std::string_view> lanes;
  for (std::size_t start = 0, end = 0; start <= value.size(); start = end + 1) {
    end = std::min(value.find('|', start), value.size());
    lanes.push_back(trim(value.substr(start, end - start)));
  }
  return lanes;
}

std::vector<Tags> tags_by_lane(const Profile& profile, const Tags& tags, std::string_view direction) {
  if (!profile.reads_lanes) return {};
  const Tags lists = lane_lists(profile, tags, direction);
  std::size_t count = 0;
  for (const Tag& list : lists) count = std::max(count, split_lanes(list.value).size());
  std::vector<Tags> lanes(count, tags);
  for (const Tag& list : lists) {
    std::vector<std::string_view> values = split_lanes(list.value);
    values.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      // A blank keeps the road's access tag, but `hov=designated` speaks only of the lanes that repeat it.
      if (values[i].empty() && !profile.closed_ways.contains(list.key)) continue;
      std::erase_if(lanes[i], [&](const Tag& tag) { return tag.key == list.key; });
      lanes[i].push_back({list.key, values[i]});
    }
  }
  return lanes;
}

}  // namespace waymark
