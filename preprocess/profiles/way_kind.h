#pragma once

#include <optional>
#include <string_view>

#include "preprocess/profiles/access.h"

namespace waymark {

// How a way of its kind is used before its other tags have a say.
struct WayKind {
  std::string_view name;  // Such as "primary_link" or "ferry".
  double speed_kmh;
  Permission permission = Permission::kNotNeeded;
  bool is_ferry = false;
};

// Nothing if the way is of no kind that the profile uses.
std::optional<WayKind> kind_of(const Profile& profile, const Tags& tags);

}  // namespace waymark
