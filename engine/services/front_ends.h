#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/routing/readiness.h"
#include "engine/traffic/file_source.h"
#include "waymark/router.h"

// What our own server and commands may ask of a Router beyond its public interface. It is not installed, because it
// shows how the engine works inside.
namespace waymark {

// A copy that calls `admit` in each of its services.
Router with_admission(const Router& router, Admission admit);

// What it would be called with.
Readiness readiness(const Router& router, std::string_view profile, const Vehicle& vehicle = {});

// That of `Router::info`, without a copy of all the rest.
std::string dataset_version(const Router& router);

// Throws what every query would, if the files of a mapped dataset were written to.
void check_unchanged(const Router& router);

// Otherwise it is from a DIMACS graph.
bool is_from_osm(const Router& router);

struct EventSummary {
  std::array<std::size_t, 3> by_state{};
  std::vector<std::pair<std::string, std::string>> misfits;  // The id and the cause, of those that have not ended.
};

EventSummary summarize_events(const Router& router);

TrafficReport update_from_file(const Router& router, const TrafficUpdate& update, FileSource& file);
EventReport update_from_file(const Router& router, const EventUpdate& update, FileSource& file);

}  // namespace waymark
