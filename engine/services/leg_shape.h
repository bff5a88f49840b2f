#pragma once

#include <vector>

#include "engine/services/itinerary.h"
#include "waymark/route.h"

namespace waymark {

// Appends the map's nodes that lie strictly between the leg's two ends.
void append_inner_points(const Shapes& shapes, const LegPath& leg, std::vector<Coordinate>& line);

// One piece for each line of the leg's geometry. A leg that stays at `start` has a single, empty one.
std::vector<Piece> leg_pieces(const View& view, const LegPath& leg, const Snap& start);

Breakdown break_down(const Network& network, std::span<const LegPath> legs);

}  // namespace waymark
