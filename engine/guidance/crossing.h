#pragma once

#include <vector>

#include "engine/graph/markings.h"
#include "engine/graph/side_roads.h"
#include "engine/guidance/leg_path.h"
#include "waymark/step.h"

namespace waymark {

// What steps need to know of a profile's roads beyond their costs.
struct Roadside {
  const Shapes& shapes;
  const SideRoads& side_roads;
  const Markings& markings;
};

// What a driver sees where one traversal follows another.
struct Crossing {
  struct Branch {
    ArcId arc;  // Away from the crossing. None for a side road.
    double bearing;
    double angle;  // Of turning onto it, from -180 to 180. Positive is to the right.
    RoadClass road_class;
    bool is_link;
    bool may_enter;
    bool is_outbound;  // Some traffic leaves by it, whatever limit, closure or ban keeps this vehicle out.
    bool is_inbound;
    bool is_exit;  // It counts among those of a roundabout.
  };

  Coordinate location;
  ArcId in;
  double heading;                // On arrival.
  std::vector<Branch> branches;  // By rising bearing, with the way back.
  std::size_t taken;
  bool is_mini_roundabout;
  std::string_view exit_number;

  const Branch& out() const { return branches[taken]; }
  bool turns_round() const { return out().arc == opposite(in); }
  bool is_other(const Branch& branch) const { return branch.arc != out().arc && branch.arc != opposite(in); }

  Intersection described(const Weighting& weighting) const;
};

Crossing cross(const Weighting& weighting, const Roadside& roadside, const Traversal& before, const Traversal& after);

// Of a vehicle that sets off from `offset`, and of one that gets there.
double heading_from(const Shapes& shapes, ArcId arc, std::int32_t offset);
double heading_at(const Shapes& shapes, ArcId arc, std::int32_t offset);

int whole_degrees(double bearing);
std::set<Exclude> kinds_of(const Weighting& weighting, ArcId arc);

}  // namespace waymark
