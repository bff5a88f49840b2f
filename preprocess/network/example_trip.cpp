#include "preprocess/network/example_trip.h"

#include <algorithm>

namespace waymark {

std::array<Coordinate, 2> example_trip(const Weighting& weighting, const Shapes& shapes, const Components& components) {
  const Network& network = weighting.network();
  const auto largest =
      static_cast<std::uint32_t>(std::ranges::max_element(components.sizes) - components.sizes.begin());
  Array<Location> places;
  for (const VertexId tail : network.moves.ids()) {
    const auto moves = network.moves[tail];
    const auto move = std::ranges::find_if(moves, [&](const Move& candidate) {
      return components.of_vertex[candidate.head] == largest && weighting.access().arcs[candidate.arc] == 0 &&
             !network.arcs[candidate.arc].has(Arc::kFerry);
    });
    if (components.of_vertex[tail] == largest && move != moves.end())
      places.push_back(shapes.points_of(segment_of(move->arc)).front());
  }
  if (places.empty()) places.push_back(shapes.start_of(ArcId{}));

  // A tenth of the way in from the south-west, and from the north-east.
  const auto at_tenth = [&](std::size_t tenths) {
    const auto place = places.begin() + static_cast<std::ptrdiff_t>(places.size() * tenths / 10);
    std::ranges::nth_element(places, place, {},
                             [](Location l) { return std::pair(std::int64_t{l.lon} + l.lat, l.lat); });
    return place->degrees();
  };
  return {at_tenth(1), at_tenth(9)};
}

}  // namespace waymark
