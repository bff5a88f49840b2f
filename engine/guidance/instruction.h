#pragma once

#include <optional>

#include "engine/guidance/crossing.h"

namespace waymark {

// Degrees from straight ahead. Beyond this, a driver turns rather than bears to one side.
inline constexpr double kSideways = 60;
// Up to this, a turn is called slight.
inline constexpr double kSlight = 50;

struct Instruction {
  ManeuverType type;
  Modifier modifier;
};

Modifier modifier_for(double angle);

// Whether a driver would call them one road: they share a name or a number.
bool is_same_road(const Label& a, const Label& b);

// What to tell a driver who has been following the road `known`. Nothing where the way on is obvious.
// Roundabouts and ferries are the caller's.
std::optional<Instruction> instruction_at(const Crossing& crossing, const Label& known, const Network& network,
                                          const Shapes& shapes);

}  // namespace waymark
