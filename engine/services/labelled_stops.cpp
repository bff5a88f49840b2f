#include "engine/services/labelled_stops.h"

#include <fmt/format.h>

#include <numeric>

#include "engine/base/request_limits.h"
#include "engine/services/waypoints.h"
#include "engine/snap/trip_ends.h"
#include "waymark/error.h"

namespace waymark {
namespace {

std::vector<Snap> snap_stops(const Context& context, const CostOracleRequest& request) {
  if (request.points.empty()) throw Error(ErrorCode::kInvalidOptions, "A cost oracle needs at least one coordinate.");
  if (request.points.size() > kMostLabelledStops)
    throw Error(ErrorCode::kTooBig, fmt::format("A cost oracle takes at most {} coordinates.", kMostLabelledStops));
  if (request.timing.clock == Clock::kRunning)
    throw Error(ErrorCode::kInvalidOptions, "A cost oracle needs a frozen clock.");
  return snap_all(context, request.points, request.snapping);
}

// Segments are numbered along a Hilbert curve.
std::vector<std::uint32_t> by_segment(std::span<const Snap> snaps) {
  std::vector<std::uint32_t> order(snaps.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t stop) { return snaps[stop].segment; });
  return order;
}

}  // namespace

LabelledStops::Part::Part(const Context& context, std::span<const Snap> snaps, std::span<const std::uint32_t> order,
                          const std::function<bool(std::size_t)>& has_stop)
    : weighting(context.graph->weighting()),
      labels(
          context.graph->hierarchy(), order,
          [&](std::size_t stop, Direction direction) {
            if (!has_stop(stop)) return std::vector<Seed>();
            return direction == Direction::kForward ? seeds_of(departures(weighting, snaps[stop]))
                                                    : seeds_of(arrivals(weighting, snaps[stop]));
          },
          context.workers(), context.meter()) {}

LabelledStops::LabelledStops(Context context, const CostOracleRequest& request)
    : context_(std::move(context)),
      snaps_(snap_stops(context_, request)),
      order_(by_segment(snaps_)),
      segment_bits_(size()) {
  for (const Snap& snap : snaps_) groups_.add(context_, snap);
  groups_.check_trips_to(groups_);
  for (std::size_t high = 0; high < group_count(); ++high) {
    for (std::size_t low = 0; low <= high; ++low) {
      parts_.emplace_back(contexts_.with(joined(groups_.passes[low], groups_.passes[high])), snaps_, order_,
                          [&](std::size_t stop) { return group_of(stop) == low || group_of(stop) == high; });
    }
  }
  context_.budget = {};
  waypoints_.reserve(size());
  for (std::size_t stop = 0; stop < size(); ++stop) {
    waypoints_.push_back(to_waypoint(context_.graph->profile(), snaps_[stop]));
    for (const SegmentId segment : segments_at(context_.graph->weighting().network(), snaps_[stop]))
      segment_bits_[stop] |= std::uint64_t{1} << index(segment) % 64;
  }
}

Cost LabelledStops::between(std::size_t from, std::size_t to) const {
  const bool may_be_direct = (segment_bits_[from] & segment_bits_[to]) != 0;
  const auto& [weighting, labels] = part(group_of(from), group_of(to));
  const Cost cost = labels.between(from, to);
  if (!may_be_direct) return cost;
  if (share_junction(weighting.network(), snaps_[from], snaps_[to])) return {};
  const auto no_surcharge = [](Pose /*arrival*/) { return Cost{}; };
  return std::min(cost, cheapest_direct(weighting, departures(weighting, snaps_[from]), snaps_[to], no_surcharge));
}

PairCost LabelledStops::cost(std::size_t from, std::size_t to) const {
  if (std::max(from, to) >= size()) {
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("Index {} is out of range: there are {} stops.", std::max(from, to), size()));
  }
  const Cost cost = between(from, to);
  return cost.weight < kInfinity ? PairCost{to_seconds(cost.duration), to_metres(cost.distance)}
                                 : PairCost{INFINITY, INFINITY};
}

std::vector<PairCost> LabelledStops::costs(std::span<const std::size_t> from, std::span<const std::size_t> to,
                                           const Meter& meter) const {
  if (from.size() != to.size()) {
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("There are {} sources for {} destinations.", from.size(), to.size()));
  }
  constexpr std::size_t kPairsPerBlock = 4096;
  std::vector<PairCost> costs(from.size());
  workers().for_blocks(from.size(), kPairsPerBlock, [&](std::size_t begin, std::size_t end) {
    meter.check_in();
    for (std::size_t i = begin; i < end; ++i) {
      // The next pair's labels arrive while this one's are joined.
      if (i + 1 < end && std::max(from[i + 1], to[i + 1]) < size()) {
        const HubLabels& labels = part(group_of(from[i + 1]), group_of(to[i + 1])).labels;
        labels.of(from[i + 1], Direction::kForward).prefetch();
        labels.of(to[i + 1], Direction::kBackward).prefetch();
      }
      costs[i] = cost(from[i], to[i]);
    }
  });
  return costs;
}

std::size_t LabelledStops::bytes() const {
  std::size_t bytes = bytes_of(snaps_, order_, waypoints_, segment_bits_, groups_.of_stop);
  for (const Part& each : parts_) bytes += each.labels.bytes();
  return bytes;
}

}  // namespace waymark
