#include "engine/store/manifest.h"

#include <nlohmann/json.hpp>

namespace waymark {

// These names are part of the stored format.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Coordinate, lon, lat)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceInfo, name, timestamp, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PartInfo, build_seconds, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ProfileInfo, name, segments, vertices, edges, ch_edges, landmark_count,
                                                restrictions, skipped_restrictions, example_trip, graph, ch, cch,
                                                landmarks, timed_rules, arcs_with_speeds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DatasetInfo, format_version, version, built_at, built_by, sources,
                                                profiles, timezones, holidays)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SnapRules, in_tunnel_m, on_motorway_m, to_street_m, to_named_street_m, passage_m)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ProfileSettings, continue_straight, vehicle, top_speed_kmh, mode,
                                                definition, snapping)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ArrayRecord, number, bytes, checksum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, info, settings, arrays)

std::string encode(const Manifest& manifest) {
  // A file's name need not be UTF-8.
  return nlohmann::json(manifest).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Manifest decode_manifest(std::string_view text) { return nlohmann::json::parse(text).get<Manifest>(); }

}  // namespace waymark
