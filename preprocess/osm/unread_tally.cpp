#include "preprocess/osm/unread_tally.h"

#include <algorithm>

#include "preprocess/profiles/timed_tags.h"
#include "preprocess/profiles/unread.h"

namespace waymark {

void UnreadTally::add(const Profile& profile, const Tags& tags, Object object, std::int64_t id) {
  std::optional<TimedTags> timed;
  if (TimedTags::may_concern(tags)) timed.emplace(profile, tags);
  for (const Tag& tag : tags) {
    if (is_unread(profile, tag, object) || (timed && timed->is_unread(tag.key)))
      objects_by_tag_[{std::string(tag.key), std::string(tag.value)}].emplace(object, id);
  }
}

std::vector<UnreadTag> UnreadTally::report() const {
  constexpr std::size_t kExamples = 3;
  std::vector<UnreadTag> unread;
  for (const auto& [tag, objects] : objects_by_tag_) {
    UnreadTag& entry = unread.emplace_back(UnreadTag{tag.first, tag.second, objects.size()});
    for (const auto& [object, id] : objects) {
      if (entry.examples.size() == kExamples) break;
      entry.examples.push_back((object == Object::kNode ? "node " : "way ") + std::to_string(id));
    }
  }
  std::ranges::stable_sort(unread, std::greater(), &UnreadTag::count);
  return unread;
}

}  // namespace waymark
