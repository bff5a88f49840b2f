#pragma once

#include <string>

#include "waymark/event.h"

// Beside `parse_events` and `to_geojson`.
namespace waymark {

// As `parse_events`, but refuses a lone event: where a list replaces all, that is more likely a slip.
std::vector<Event> parse_event_list(std::string_view bytes, std::string_view timezone);

std::string to_feature(const EventStatus& status);

// Of all that decides which roads an event binds. 16 digits.
std::string place_checksum(const Event& event);

// Tells whether someone has redrawn a listed feature.
std::string geometry_checksum(const MultiLine& lines);

}  // namespace waymark
