#include "http/protocol/step_json.h"

#include <algorithm>

#include "http/protocol/options.h"
#include "http/protocol/route_json.h"

namespace waymark::http {
namespace {

// Hands out a rounded total in rounded parts.
class Share {
 public:
  explicit Share(double total) : total_(to_tenths(total)) {}

  double next(double part, bool is_last) {
    exact_ += part;
    const double before = std::exchange(given_, is_last ? total_ : std::min(total_, to_tenths(exact_)));
    return (given_ - before) / 10;
  }

 private:
  double total_;
  double exact_ = 0;
  double given_ = 0;
};

void write_maneuver(JsonWriter& json, const Maneuver& maneuver) {
  json.raw(R"({"type":")").raw(to_string(maneuver.type));
  if (maneuver.modifier) json.raw(R"(","modifier":")").raw(to_string(*maneuver.modifier));
  json.raw(R"(","location":)").coordinate(maneuver.location);
  json.raw(R"(,"bearing_before":)")
      .integer(maneuver.bearing_before)
      .raw(R"(,"bearing_after":)")
      .integer(maneuver.bearing_after);
  if (maneuver.exit) json.raw(R"(,"exit":)").integer(*maneuver.exit);
  json.raw("}");
}

void write_lane(JsonWriter& json, const Intersection::Lane& lane) {
  json.raw(R"({"indications":)");
  if (lane.indications.empty()) {
    json.raw(R"(["none"])");
  } else {
    json.array(lane.indications, [&](Modifier arrow) { json.string(to_string(arrow)); });
  }
  json.raw(R"(,"valid":)").boolean(lane.is_valid).raw("}");
}

void write_intersection(JsonWriter& json, const Intersection& intersection) {
  json.raw(R"({"location":)").coordinate(intersection.location);
  json.raw(R"(,"bearings":)").array(intersection.roads, [&](const Intersection::Road& road) {
    json.integer(road.bearing);
  });
  json.raw(R"(,"entry":)").array(intersection.roads, [&](const Intersection::Road& road) {
    json.boolean(road.may_enter);
  });
  if (intersection.in) json.raw(R"(,"in":)").count(*intersection.in);
  if (intersection.out) json.raw(R"(,"out":)").count(*intersection.out);
  if (!intersection.kinds.empty())
    json.raw(R"(,"classes":)").array(intersection.kinds, [&](Exclude kind) { json.string(name_of(kind)); });
  if (!intersection.lanes.empty())
    json.raw(R"(,"lanes":)").array(intersection.lanes, [&](const Intersection::Lane& lane) { write_lane(json, lane); });
  json.raw("}");
}

}  // namespace

void write_steps(JsonWriter& json, const Leg& leg, GeometryFormat format) {
  Share weight(leg.weight);
  Share duration(leg.duration_s);
  Share distance(leg.distance_m);
  json.array(leg.steps, [&](const Step& step) {
    const bool is_last = &step + 2 >= leg.steps.data() + leg.steps.size();  // The arrival gets nothing.
    write_maneuver(json.raw(R"({"maneuver":)"), step.maneuver);
    json.raw(R"(,"name":)").string(step.name);
    for (const auto& [key, text] : {std::pair{"ref", &step.ref},
                                    {"destinations", &step.destinations},
                                    {"exits", &step.exits},
                                    {"rotary_name", &step.rotary_name}}) {
      if (!text->empty()) json.raw(",\"").raw(key).raw("\":").string(*text);
    }
    json.raw(R"(,"mode":)")
        .string(step.mode)
        .raw(step.drives_on_left ? R"(,"driving_side":"left")" : R"(,"driving_side":"right")");
    json.raw(R"(,"weight":)")
        .tenths(weight.next(step.weight, is_last))
        .raw(R"(,"duration":)")
        .tenths(duration.next(step.duration_s, is_last));
    json.raw(R"(,"distance":)").tenths(distance.next(step.distance_m, is_last));
    write_geometry(json.raw(R"(,"geometry":)"), step.geometry, format);
    json.raw(R"(,"intersections":)")
        .array(step.intersections, [&](const Intersection& intersection) { write_intersection(json, intersection); })
        .raw("}");
  });
}

}  // namespace waymark::http
