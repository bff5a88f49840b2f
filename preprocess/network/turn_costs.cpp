#include "preprocess/network/turn_costs.h"

#include <algorithm>

#include "preprocess/network/driving_side.h"

namespace waymark {
namespace {

constexpr std::size_t kHeadingsPerBlock = 4096;

double interpolate(const TurnTimes::ByAngle& seconds, double angle) {
  const double position = angle / 180 * static_cast<double>(seconds.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), seconds.size() - 2);
  return seconds[below] + (seconds[below + 1] - seconds[below]) * (position - static_cast<double>(below));
}

}  // namespace

TurnCosts::TurnCosts(const Segments& segments, const MapRules& rules, const TurnTimes& times, const Workers& workers)
    : segments_(segments), times_(times), headings_(segments.network.arcs.size()), sides_(segments.way_of.size()) {
  const DrivingSides sides(segments, rules);
  workers.for_blocks(sides_.size(), kHeadingsPerBlock, [&](std::size_t begin, std::size_t end) {
    for (const SegmentId segment : IdRange(id_at<SegmentId>(begin), id_at<SegmentId>(end))) {
      for (const ArcId arc : {forward_arc(segment), backward_arc(segment)}) {
        headings_[arc] = static_cast<float>(initial_heading(segments.shapes, arc));
      }
      DrivingSide side = rules.ways[segments.way_of[segment]].side;
      if (side == DrivingSide::kUnknown) side = times.side;
      sides_[segment] = side == DrivingSide::kUnknown ? sides.at(segments.shapes.points[segment].front()) : side;
    }
  });
}

std::uint16_t TurnCosts::operator()(ArcId in, ArcId out) const {
  const NodeRules& node = segments_.junction_rules[segments_.network.arcs[in].to];
  const std::int64_t delay = out != opposite(in) ? node.delay[is_forward(in) ? 0 : 1] : 0;
  return static_cast<std::uint16_t>(std::lround(steering_seconds(in, out) * kTicksPerSecond) + delay);
}

double TurnCosts::steering_seconds(ArcId in, ArcId out) const {
  if (out == opposite(in)) return times_.u_turn_s;
  // A mere bend costs nothing, whether or not a mapper split the way there.
  if (segments_.network.exits[segments_.network.arcs[in].to].size() <= 2) return 0;
  const double angle = turn_angle(headings_[opposite(in)], headings_[out]);
  const bool with_traffic = (angle > 0) == (sides_[segment_of(in)] == DrivingSide::kRight);
  return interpolate(with_traffic ? times_.with_traffic : times_.across_traffic, std::abs(angle));
}

}  // namespace waymark
