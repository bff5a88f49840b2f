#pragma once

#include "preprocess/profiles/rules.h"

namespace waymark {

// Whether the tag would bear on the profile's routes, but has a key, a value or a condition that is not understood.
bool is_unread(const Profile& profile, const Tag& tag, Object object);

}  // namespace waymark
