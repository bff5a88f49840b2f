#include "preprocess/network/driving_side.h"

namespace waymark {

DrivingSides::DrivingSides(const Segments& segments, const MapRules& rules) {
  for (const WayId way : segments.of_way.ids()) {
    if (!rules.ways[way].tells_driving_side) continue;
    std::vector<Location> points;
    for (const SegmentId segment : segments.of_way[way]) {
      const auto part = segments.shapes.points_of(segment);
      points.insert(points.end(), part.begin() + (points.empty() ? 0 : 1), part.end());
    }
    double bend = 0;
    for (std::size_t i = 2; i < points.size(); ++i) {
      bend += turn_degrees(bearing_degrees(points[i - 2].degrees(), points[i - 1].degrees()),
                           bearing_degrees(points[i - 1].degrees(), points[i].degrees()));
    }
    if (bend == 0) continue;
    const int vote = bend > 0 ? 1 : -1;
    lead_by_cell_[cell_of(points.front())] += vote;
    lead_ += vote;
  }
}

DrivingSide DrivingSides::at(Location place) const {
  const auto cell = lead_by_cell_.find(cell_of(place));
  const int lead = cell == lead_by_cell_.end() || cell->second == 0 ? lead_ : cell->second;
  return lead > 0 ? DrivingSide::kLeft : DrivingSide::kRight;
}

DrivingSides::Cell DrivingSides::cell_of(Location place) {
  const Coordinate degrees = place.degrees();
  return {static_cast<std::int32_t>(std::floor(degrees.lon)), static_cast<std::int32_t>(std::floor(degrees.lat))};
}

}  // namespace waymark
