#pragma once

#include "engine/clock/opening_hours.h"

namespace waymark {

// Throws kInvalidValue with the place that it cannot read.
std::vector<OpeningHours::Rule> parse_opening_hours(std::string_view text);

}  // namespace waymark
