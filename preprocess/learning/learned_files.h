#pragma once

#include <filesystem>

#include "preprocess/learning/speed_model.h"

namespace waymark {

// Rows of factors on the profile's own speeds, as `parse_speeds` reads them.
std::string speeds_csv(const ProfileData& profile, const SpeedModel& model);

// They name roads by their OSM nodes, so they serve a later map too.
std::string totals_csv(const ProfileData& profile, const SplitTotals& totals);

// Returns how many of its roads this map lacks. Throws kBadInput.
std::size_t add_saved_totals(const ProfileData& profile, const std::filesystem::path& path, SplitTotals& totals);

}  // namespace waymark
