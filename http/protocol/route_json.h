#pragma once

#include <optional>
#include <span>
#include <string>

#include "http/protocol/call.h"
#include "http/protocol/json.h"

// OSRM's JSON for routes, matches, trips and nearest roads, and the parts that it shares with tables.
namespace waymark::http {

// What `stats=true` reports besides the search's own figures.
struct Effort {
  double seconds;
  const Router& router;
};

void write_waypoints(JsonWriter& json, std::span<const Waypoint> waypoints, const ReplyOptions& options);

// Appends `,"stats":{...}`.
void write_stats(JsonWriter& json, const std::optional<SearchStats>& search, const Effort& effort);

// Appends `,"exact":false,"epsilon":...` if the route is inexact.
void write_bound(JsonWriter& json, const Route& route);

// These append their keys, each after a comma.
void write_timing(JsonWriter& json, const Route& route);
void write_restrictions(JsonWriter& json, std::span<const TimedRestriction> restrictions);
void write_contradictions(JsonWriter& json, std::span<const Contradiction> contradictions);
void write_breakdown(JsonWriter& json, const Breakdown& breakdown);

void write_geometry(JsonWriter& json, std::span<const Coordinate> line, GeometryFormat format);

std::string route_json(const Route& route, const ReplyOptions& options, const Effort& effort);

std::string match_json(const Match& match, const ReplyOptions& options, const Effort& effort);

std::string trip_json(const Trip& trip, const ReplyOptions& options, const Effort& effort);

std::string nearest_json(std::span<const NearestRoad> roads, const ReplyOptions& options, const Effort& effort);

}  // namespace waymark::http
