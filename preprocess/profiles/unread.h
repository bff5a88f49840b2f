#pragma once

#include "preprocess/profiles/rules.h"

namespace waymark {

bool is_class_of(const Profile& profile, std::string_view name);

// Whether what follows a key's stem, such as ":hgv:forward", leaves it one for this vehicle.
bool qualifies_for(const Profile& profile, std::string_view qualifiers);

// Whether the tag would bear on the profile's routes, but has a key, a value or a condition that is not understood.
bool is_unread(const Profile& profile, const Tag& tag, Object object);

}  // namespace waymark
