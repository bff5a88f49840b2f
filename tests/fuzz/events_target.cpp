#include <vector>

#include "engine/clock/opening_hours.h"
#include "engine/events/event_check.h"
#include "engine/events/event_json.h"
#include "tests/fuzz/targets.h"
#include "waymark/time.h"

namespace waymark::fuzz {

void fuzz_events(std::string_view bytes) {
  std::vector<Event> events;
  try {
    events = parse_events(bytes, "UTC");
    for (const Event& event : events) check_event(event);
  } catch (const Error& error) {
    return require_error(error, error.code() == ErrorCode::kTooBig ? ErrorCode::kTooBig : ErrorCode::kInvalidValue);
  }
  for (const Event& event : events) {
    const std::string feature = to_feature({.event = event, .roads = event.binding.roads});
    const Event again = parse_events(feature).at(0);
    require(to_feature({.event = again, .roads = again.binding.roads}) == feature);
  }
}

void fuzz_schedule(std::string_view bytes) {
  try {
    const Time time = parse_time(bytes);
    require(parse_time(to_string(time)) == time);
  } catch (const Error& error) {
    require_error(error, ErrorCode::kInvalidValue);
  }
  try {
    const auto day = std::chrono::local_days(std::chrono::year(2030) / 5 / 3);
    const DayMinutes minutes = OpeningHours(bytes).minutes_on(day);
    // Saying it again changes nothing.
    require(OpeningHours(std::string(bytes) + ";" + std::string(bytes)).minutes_on(day) == minutes);
  } catch (const Error& error) {
    require_error(error, ErrorCode::kInvalidValue);
  }
}

}  // namespace waymark::fuzz
