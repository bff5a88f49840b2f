#include "http/protocol/explore_json.h"

namespace waymark::http {

std::string explore_json(const Exploration& exploration, const ReplyOptions& options, const Effort& effort) {
  JsonWriter json;
  const auto write_visit = [&](const SearchSpace::Visit& visit) {
    json.raw("[");
    for (const double degrees : {visit.from.lon, visit.from.lat, visit.to.lon, visit.to.lat})
      json.number(degrees, 5).raw(",");
    json.raw(visit.is_backward ? "1]" : "0]");
  };
  json.raw(R"({"code":"Ok","searches":)").array(exploration.searches, [&](const SearchSpace& space) {
    json.raw(R"({"algorithm":)").string(to_string(space.stats.algorithm));
    json.raw(R"(,"settled":)").count(space.stats.settled).raw(R"(,"peak_queue":)").count(space.stats.peak_queue);
    json.raw(R"(,"microseconds":)").number(space.microseconds, 2);
    json.raw(R"(,"visits":)").array(space.visits, write_visit).raw("}");
  });
  json.raw(R"(,"landmarks":)").array(exploration.landmarks, [&](Coordinate place) { json.coordinate(place); });
  if (options.waypoints) write_waypoints(json.raw(R"(,"waypoints":)"), exploration.waypoints, options);
  if (options.stats) write_stats(json, std::nullopt, effort);
  return json.raw("}").take();
}

}  // namespace waymark::http
