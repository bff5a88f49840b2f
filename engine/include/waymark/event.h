#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/coordinate.h"
#include "waymark/vehicle.h"

// Road works, closures and the like, which someone has planned. docs/files.md explains them.
namespace waymark {

using MultiLine = std::vector<std::vector<Coordinate>>;

namespace detail {

// The roads that an event's place was first found on. A newer map is searched for those.
struct EventBinding {
  MultiLine roads{};
  std::vector<std::int64_t> ways{};  // Sorted.
  std::string seal{};                // Ties them to the place. If that is changed, they are ignored.
};

}  // namespace detail

struct Event {
  // The largest vehicle that may pass.
  struct Limits {
    std::optional<double> height_m{};
    std::optional<double> width_m{};
    std::optional<double> length_m{};
    std::optional<double> weight_t{};
    std::optional<double> axle_load_t{};
  };

  std::string id{};
  std::string note{};

  // Its place is one of these four.
  std::vector<std::int64_t> ways{};
  std::vector<std::int64_t> nodes{};  // One, or several along a road.
  MultiLine line{};
  std::vector<Polygon> area{};
  bool both_directions = true;  // Or only in the order of its nodes or corners.

  // It has at least one effect.
  bool closed = false;
  std::optional<double> speed_kmh{};
  Limits limits{};

  std::optional<std::chrono::system_clock::time_point> starts{};
  std::optional<std::chrono::system_clock::time_point> ends{};
  std::string schedule{};  // Its hours between those two, in OSM's opening-hours syntax. Empty: all.
  std::string timezone{};  // Of the schedule. Empty: the dataset's.

  std::vector<std::string> profiles{};  // Empty: all.
  detail::EventBinding binding{};       // Filled in by a Router. Copy it with the event, but do not look inside.
};

enum class EventState { kPlanned, kActive, kEnded };

// "planned", "active" or "ended".
std::string_view to_string(EventState state);

struct EventStatus {
  Event event;
  EventState state = EventState::kPlanned;
  MultiLine roads;     // That it binds on this map. Empty for an area.
  std::string misfit;  // Why it does not fit this map, or empty. It still binds the roads that were found.
};

// An event replaces the one with its id.
struct EventUpdate {
  std::vector<Event> events{};
  std::vector<std::string> remove{};  // Ids.
  bool remove_others = false;
};

struct EventReport {
  std::uint64_t version = 0;  // Of the traffic.
  std::vector<EventStatus> events;
  std::size_t removed = 0;
};

// Reads JSON: one event, a list of them, or GeoJSON features. Times without an offset are in `timezone`, unless an
// event has its own. Throws kInvalidValue, or kTooBig.
std::vector<Event> parse_events(std::string_view bytes, std::string_view timezone = {});

// A FeatureCollection, which `parse_events` reads back.
std::string to_geojson(std::span<const EventStatus> events);

}  // namespace waymark
