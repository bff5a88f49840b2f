#pragma once

#include <vector>

#include "preprocess/network/segments.h"
#include "preprocess/timing/speeds_file.h"

namespace waymark {

// What the file's rows come to on one profile's roads. Sets those of `is_used`, by row, that apply to any.
TypicalSpeeds find_typical_speeds(const SpeedsFile& file, const Profile& profile, const MapRules& rules,
                                  const Segments& segments, std::vector<bool>& is_used);

}  // namespace waymark
