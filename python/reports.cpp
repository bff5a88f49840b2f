#include "python/reports.h"

namespace waymark {
inline namespace python {

py::object to_python(const PartInfo& part) { return record("PartInfo", part.build_seconds, part.bytes); }

py::object to_python(const RankFigures& figures) {
  return record("RankFigures", figures.rank, figures.median_us, figures.mean_settled);
}

py::object to_python(const AlgorithmFigures& figures) {
  return record("AlgorithmFigures", figures.algorithm, figures.mean_us, figures.p99_us, figures.mean_path_us,
                figures.mean_settled, figures.mismatches, figures.index, figures.ranks, figures.epsilon,
                figures.mean_ratio, figures.worst_ratio);
}

py::object to_python(const LabelFigures& figures) {
  return record("LabelFigures", figures.mean_us, figures.p99_us, figures.mean_hubs, figures.mismatches, figures.index);
}

py::object to_python(const Comparison& comparison) {
  return record("Comparison", comparison.profile, comparison.queries, comparison.algorithms, comparison.labels);
}

py::object to_python(const SourceInfo& info) { return record("SourceInfo", info.name, info.timestamp, info.bytes); }

py::object to_python(const ProfileInfo& info) {
  return record("ProfileInfo", info.name, info.segments, info.vertices, info.edges, info.landmark_count,
                info.restrictions, info.skipped_restrictions, info.example_trip, info.timed_rules,
                info.arcs_with_speeds);
}

py::object to_python(const DatasetInfo& info) {
  return record("DatasetInfo", info.format_version, info.version, info.built_at, info.built_by, info.sources,
                info.profiles, info.timezones, info.holidays);
}

py::object to_python(const SkippedRestriction& skipped) {
  return record("SkippedRestriction", skipped.profile, skipped.relation_id, skipped.reason);
}

py::object to_python(const UnreadTag& tag) { return record("UnreadTag", tag.key, tag.value, tag.count, tag.examples); }

py::object to_python(const BuildReport& report) {
  return record("BuildReport", report.dataset, report.ways, report.nodes, report.skipped_restrictions, report.warnings,
                report.unread_tags);
}

py::object to_python(const TrafficInfo& info) {
  return record("TrafficInfo", info.profile, info.version, info.speeds, info.closures, info.unmatched, info.updated,
                info.next_expiry);
}

py::object to_python(const TrafficReport& report) {
  return record("TrafficReport", report.version, report.applied, report.unmatched, report.removed);
}

py::object to_python(const LiveSpeed& speed) {
  py::dict row;
  if (const auto* const way = std::get_if<Way>(&speed.road)) {
    row["way"] = way->id;
    row["direction"] = way->direction == Way::Direction::kForward ? "forward" : "backward";
  } else {
    row["from"] = std::get<NodePair>(speed.road).from;
    row["to"] = std::get<NodePair>(speed.road).to;
  }
  row["speed"] = to_python(speed.speed_kmh);
  row["expires"] = to_python(speed.expires);
  return row;
}

py::object to_python(const EventReport& report) {
  const py::object features = py::module_::import("json").attr("loads")(to_geojson(report.events))["features"];
  return record("EventReport", report.version, features, report.removed);
}

}  // namespace python
}  // namespace waymark
