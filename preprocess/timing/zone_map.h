#pragma once

#include <string>
#include <vector>

#include "engine/graph/typical_speeds.h"
#include "waymark/vehicle.h"

namespace waymark {

// Tells the time zones of roads.
class ZoneMap {
 public:
  // Takes nothing, a zone's name, or the path of a GeoJSON file. Throws Error.
  explicit ZoneMap(const std::string& zone_or_file);

  // A road outside all polygons gets the zone of one near it.
  RoadZones zones_of(const Shapes& shapes);

  // By ZoneId: those that some road has been found in.
  const std::vector<std::string>& names() const { return names_; }
  // The most that one call has found outside all polygons.
  std::size_t segments_outside() const { return segments_outside_; }

 private:
  struct Region {
    std::string zone;
    Polygon polygon;
  };

  void read_regions();
  ZoneId id_of(const std::string& zone);

  std::string file_;
  std::vector<Region> regions_;
  std::vector<std::string> names_;
  std::size_t segments_outside_ = 0;
};

}  // namespace waymark
