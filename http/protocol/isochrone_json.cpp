#include "http/protocol/isochrone_json.h"

namespace waymark::http {

std::string isochrone_json(const Isochrone& isochrone, const Call<IsochroneRequest>& call, const Effort& effort) {
  JsonWriter json;
  const auto write_ring = [&](const std::vector<Coordinate>& ring) {
    json.array(ring, [&](Coordinate place) { json.coordinate(place); });
  };
  json.raw(R"({"code":"Ok","type":"FeatureCollection","features":)")
      .array(isochrone.contours, [&](const Contour& contour) {
        json.raw(R"({"type":"Feature","properties":{)")
            .raw(call.request.seconds.empty() ? R"("meters":)" : R"("seconds":)")
            .number(contour.limit, 3);
        json.raw(R"(},"geometry":{"type":"MultiPolygon","coordinates":)")
            .array(contour.polygons, [&](const Polygon& polygon) {
              json.raw("[");
              write_ring(polygon.outline);
              for (const std::vector<Coordinate>& hole : polygon.holes) {
                json.raw(",");
                write_ring(hole);
              }
              json.raw("]");
            });
        json.raw("}}");
      });
  if (call.reply.waypoints) write_waypoints(json.raw(R"(,"waypoints":)"), {&isochrone.waypoint, 1}, call.reply);
  if (call.reply.stats) write_stats(json, isochrone.stats, effort);
  return json.raw("}").take();
}

}  // namespace waymark::http
