#pragma once

#include "http/protocol/call.h"
#include "http/protocol/json.h"

namespace waymark::http {

// As an array. The rounded figures add up exactly to the rounded ones of the leg.
void write_steps(JsonWriter& json, const Leg& leg, GeometryFormat format);

}  // namespace waymark::http
