#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "preprocess/network/road_map.h"
#include "preprocess/osm/osm_file.h"

namespace waymark {

// The relations that make roads of their ways: ferries, car trains, and squares drawn as multipolygons.
class RoadRelations {
 public:
  explicit RoadRelations(std::span<const Profile> profiles) : profiles_(profiles) {}

  // Ignores any other relation. Of those with one id, the newest counts.
  void add(const OsmRelation& relation, const std::function<std::int64_t(std::int64_t)>& own_id);

  // Call it after the last `add`. Whether there is any way to look for.
  bool index_members();

  // The way's tags as each of its relations has it. None if it is in none, or is a street in its own right.
  // They view both `own` and this object.
  std::vector<Tags> readings_of(std::int64_t way, const Tags& own);

  // Shares each route's duration among its ways, and keeps cars from boarding a train at level crossings.
  void finish(RoadMap& map) const;

 private:
  struct Relation {
    std::uint32_t version;
    bool is_route;
    std::optional<double> duration_s;
    std::vector<std::pair<std::string, std::string>> tags;  // Those that its ways inherit.
    std::vector<std::int64_t> ways;
  };

  bool is_vehicle_class(std::string_view key) const;

  std::span<const Profile> profiles_;
  std::map<std::int64_t, Relation> relations_;
  std::multimap<std::int64_t, const Relation*> by_way_;
  std::vector<std::int64_t> railways_;
};

}  // namespace waymark
