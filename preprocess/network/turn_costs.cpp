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
    : segments_(segments),
      times_(times),
      speeds_kmh_(rules.ways.size()),
      headings_(segments.network.arcs.size()),
      sides_(segments.way_of.size()) {
  std::ranges::transform(rules.ways, speeds_kmh_.begin(), &WayRules::speed_kmh);
  const DrivingSides sides(segments, rules);
  workers.for_blocks(sides_.size(), kHeadingsPerBlock, [&](std::size_t begin, std::size_t end) {
    for (const SegmentId segment : IdRange(id_at<SegmentId>(begin), id_at<SegmentId>(end))) {
      for (const ArcId arc : {forward_arc(segment), backward_arc(segment)}) {
        headings_[arc] = static_cast<float>(initial_heading(segments.shapes, arc));
      }
      DrivingSide side = rules.ways[segments.way_of[segment]].side;
      if (side == DrivingSide::kUnknown) side = times.side;
      sides_[segment] = side == DrivingSide::kUnknown ? sides.at(segments.shapes.points_of(segment).front()) : side;
    }
  });
}

std::uint16_t TurnCosts::operator()(ArcId in, ArcId out) const {
  const std::int64_t delay = out != opposite(in) ? delay_after(in) : 0;
  return static_cast<std::uint16_t>(std::lround(steering_seconds(in, out) * kTicksPerSecond) + delay);
}

std::uint16_t TurnCosts::delay_after(ArcId in) const {
  const NodeRules& node = segments_.junction_rules[segments_.network.arcs[in].to];
  return node.is_signal && follows_signal(in) ? 0 : node.delay[is_forward(in) ? 0 : 1];
}

// Looks back along the straightest way, which most traffic comes by. Remembering each vehicle's own would take
// vertices.
bool TurnCosts::follows_signal(ArcId arc) const {
  const Network& network = segments_.network;
  for (double metres = to_metres(network.length(arc)); metres <= times_.one_junction_m;) {
    const JunctionId junction = network.from(arc);
    ArcId before = kNone<ArcId>;
    for (const ArcId exit : network.exits[junction]) {
      if (exit == arc || !network.arcs[opposite(exit)].is_usually_open()) continue;
      if (before == kNone<ArcId> || std::abs(angle(opposite(exit), arc)) < std::abs(angle(before, arc)))
        before = opposite(exit);
    }
    if (before == kNone<ArcId>) return false;
    const NodeRules& node = segments_.junction_rules[junction];
    if (node.is_signal && node.delay[is_forward(before) ? 0 : 1] > 0) return true;
    arc = before;
    metres += to_metres(network.length(arc));
  }
  return false;
}

double TurnCosts::penalty_s(ArcId in, ArcId out) const {
  const auto& arcs = segments_.network.arcs;
  if (out == opposite(in)) {
    const bool has_place = segments_.junction_rules[arcs[in].to].is_turning_place;
    return turn_round_s(in, out, 0) * (has_place ? times_.round.share_at_turning_places : 1);
  }
  return arcs[out].has(Arc::kDriveway) && !arcs[in].has(Arc::kDriveway) ? times_.into_driveway_s : 0;
}

double TurnCosts::turn_round_s(ArcId in, ArcId out, double room_m) const {
  const TurnTimes::Round& round = times_.round;
  if (room_m >= round.room_m) return 0;
  const auto speed_kmh = [&](ArcId arc) {
    return speeds_kmh_[segments_.way_of[segment_of(arc)]][is_forward(arc) ? 0 : 1];
  };
  return round.seconds * (1 - room_m / round.room_m) *
         (1 + std::max(speed_kmh(in), speed_kmh(out)) / round.doubles_at_kmh);
}

double TurnCosts::steering_seconds(ArcId in, ArcId out) const {
  if (out == opposite(in)) return times_.u_turn_s;
  // A mere bend costs nothing, whether or not a mapper split the way there.
  const auto& arcs = segments_.network.arcs;
  const auto is_third_road = [&](ArcId exit) {
    return exit != out && exit != opposite(in) &&
           (arcs[exit].is_usually_open() || arcs[opposite(exit)].is_usually_open());
  };
  if (std::ranges::none_of(segments_.network.exits[arcs[in].to], is_third_road)) return 0;
  const double degrees = angle(in, out);
  const bool with_traffic = (degrees > 0) == (sides_[segment_of(in)] == DrivingSide::kRight);
  return interpolate(with_traffic ? times_.with_traffic : times_.across_traffic, std::abs(degrees));
}

}  // namespace waymark
