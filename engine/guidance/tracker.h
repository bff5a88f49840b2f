#pragma once

#include <optional>

#include "engine/guidance/leg_path.h"
#include "engine/snap/snap.h"
#include "waymark/point.h"

namespace waymark {

// Finds a vehicle on the path that it was last given. The nearest road would be the wrong one at every other junction,
// and would not tell which way the vehicle faces or how it came.
class Tracker {
 public:
  struct Fix {
    Position at;
    VertexId head;  // Where its arc leads. That carries all that restrictions need to know of the way so far.
    double heading;
    Snap snap;
  };

  // The nearest place that fits the point's bearing and radius, and the earlier of two that are about as near. A point
  // just behind the vehicle leaves it where it was. None if the vehicle has left the path, or has not set off.
  std::optional<Fix> locate(const Network& network, const Shapes& shapes, const Point& vehicle) const;

  // The path starts at `from`, if there is one, though perhaps by turning round.
  void follow(LegPath leg_path, std::optional<Fix> from) {
    leg_path_ = std::move(leg_path);
    last_fix_ = std::move(from);
  }

 private:
  LegPath leg_path_;
  std::optional<Fix> last_fix_;
};

}  // namespace waymark
