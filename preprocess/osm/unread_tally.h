#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "preprocess/profiles/rules.h"
#include "waymark/build.h"

namespace waymark {

// Collects the tags that profiles do not understand. An object counts once, however many profiles or files have it.
class UnreadTally {
 public:
  void add(const Profile& profile, const Tags& tags, Object object, std::int64_t id);

  // The most frequent first.
  std::vector<UnreadTag> report() const;

 private:
  std::map<std::pair<std::string, std::string>, std::set<std::pair<Object, std::int64_t>>> objects_by_tag_;
};

}  // namespace waymark
