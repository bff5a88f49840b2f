#pragma once

#include <optional>
#include <span>
#include <string>

#include "http/json.h"
#include "http/options.h"
#include "waymark/dataset.h"

// OSRM's JSON for routes and nearest roads, and the parts that it shares with tables.
namespace waymark::http {

// What `stats=true` reports besides the search's own figures.
struct Effort {
  double seconds;
  std::string_view dataset_version;
  std::uint64_t traffic_version = 0;  // If there was no search.
};

void write_waypoints(JsonWriter& json, std::span<const Waypoint> waypoints, const ReplyOptions& options);

// Appends `,"stats":{...}`.
void write_stats(JsonWriter& json, const std::optional<SearchStats>& search, const Effort& effort);

// Appends its two keys, each after a comma.
void write_breakdown(JsonWriter& json, const Breakdown& breakdown);

void write_geometry(JsonWriter& json, std::span<const Coordinate> line, GeometryFormat format);

std::string route_json(const Route& route, const RouteCall& call, const Effort& effort);

std::string nearest_json(std::span<const NearestRoad> roads, const ReplyOptions& options, const Effort& effort);

}  // namespace waymark::http
