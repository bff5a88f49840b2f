#pragma once

#include "http/protocol/url.h"
#include "waymark/vehicle.h"

namespace waymark::http {

// Applies `height`, `exclude`, `avoid` or another option of the vehicle. False if it is none. Throws Refusal.
bool apply_vehicle_option(const Option& option, Vehicle& vehicle);

Approach parse_approach(const Option& option, std::string_view word);

std::string_view name_of(Exclude kind);

}  // namespace waymark::http
