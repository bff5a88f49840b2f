#pragma once

#include <string_view>
#include <vector>

#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

namespace waymark {

// What stands between the bars of a value such as `no||yes`.
std::vector<std::string_view> split_lanes(std::string_view value);

// The way's tags as each lane in that direction has them: `hgv:lanes=no|yes` gives one `hgv=no` and one `hgv=yes`.
// Empty unless the lanes have tags that bear on the vehicle's access.
std::vector<Tags> tags_by_lane(const Profile& profile, const Tags& tags, std::string_view direction);

}  // namespace waymark
