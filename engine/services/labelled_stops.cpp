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

HubLabels label_stops(const Context& context, std::span<const Snap> snaps, std::span<const std::uint32_t> order) {
  const Weighting& weighting = context.graph->weighting();
  const auto seeds_at = [&](std::size_t stop, Direction direction) {
    return direction == Direction::kForward ? seeds_of(departures(weighting, snaps[stop]))
                                            : seeds_of(arrivals(weighting, snaps[stop]));
  };
  return {context.graph->hierarchy(), order, seeds_at, context.workers(), context.meter()};
}

}  // namespace

LabelledStops::LabelledStops(Context context, const CostOracleRequest& request)
    : context_(std::move(context)),
      snaps_(snap_stops(context_, request)),
      order_(by_segment(snaps_)),
      segment_bits_(size()),
      labels_(label_stops(context_, snaps_, order_)) {
  context_.budget = {};
  waypoints_.reserve(size());
  for (std::size_t stop = 0; stop < size(); ++stop) {
    waypoints_.push_back(to_waypoint(context_.graph->profile(), snaps_[stop]));
    for (const SegmentId segment : segments_at(weighting().network(), snaps_[stop]))
      segment_bits_[stop] |= std::uint64_t{1} << index(segment) % 64;
  }
}

Cost LabelledStops::between(std::size_t from, std::size_t to) const {
  const bool may_be_direct = (segment_bits_[from] & segment_bits_[to]) != 0;
  const Cost cost = labels_.between(from, to);
  if (!may_be_direct) return cost;
  if (share_junction(weighting().network(), snaps_[from], snaps_[to])) return {};
  const auto no_surcharge = [](Pose /*arrival*/) { return Cost{}; };
  return std::min(cost, cheapest_direct(weighting(), departures(weighting(), snaps_[from]), snaps_[to], no_surcharge));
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
        labels_.of(from[i + 1], Direction::kForward).prefetch();
        labels_.of(to[i + 1], Direction::kBackward).prefetch();
      }
      costs[i] = cost(from[i], to[i]);
    }
  });
  return costs;
}

std::size_t LabelledStops::bytes() const {
  return labels_.bytes() + bytes_of(snaps_, order_, waypoints_, segment_bits_);
}

}  // namespace waymark
