#pragma once

#include "http/url.h"
#include "waymark/vehicle.h"

namespace waymark::http {

// Applies `height`, `exclude`, `avoid` or another option of the vehicle. False if it is none. Throws Refusal.
bool apply_vehicle_option(const Option& option, Vehicle& vehicle);

}  // namespace waymark::http
