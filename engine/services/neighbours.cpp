#include "engine/services/neighbours.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/id_map.h"
#include "engine/base/pool.h"
#include "engine/base/request_limits.h"
#include "engine/snap/trip_ends.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kPerBlock = 256;

// The stops of one group, by what a trip to them from another passes last: a hub, an arc or their junction. Each list
// has the soonest first.
struct Approaches {
  struct FromHub {
    std::int32_t duration;
    std::uint32_t stop;

    auto operator<=>(const FromHub&) const = default;
  };

  struct OnArc {
    ArcId arc;
    std::int32_t offset;
    std::uint32_t stop;

    auto operator<=>(const OnArc&) const = default;
  };

  Approaches(const LabelledStops& stops, std::size_t from_group, std::size_t group)
      : part(stops.part(from_group, group)) {
    std::vector<std::uint32_t> members;
    for (const std::uint32_t stop : IdRange<std::uint32_t>(stops.size())) {
      if (stops.group_of(stop) == group) members.push_back(stop);
    }
    const auto for_each_hub = [&](const auto& visit) {
      for (const std::uint32_t stop : members)
        part.labels.of(stop, Direction::kBackward).for_each_hub([&](const Hub& hub) { visit(stop, hub); });
    };
    std::uint32_t hub_count = 0;
    for_each_hub([&](std::uint32_t /*stop*/, const Hub& hub) {
      if (const auto [list, is_new] = list_of_hub.find_or_add(hub.rank); is_new) list = hub_count++;
    });
    from_hubs = group_into_lists<std::uint32_t, FromHub>(hub_count, [&](const auto& add) {
      for_each_hub([&](std::uint32_t stop, const Hub& hub) {
        add(list_of_hub.at(hub.rank), {hub.cost.duration, stop});
      });
    });
    stops.workers().for_blocks(hub_count, 1, [&](std::size_t list, std::size_t end) {
      std::sort(from_hubs.items.data() + from_hubs.first[list], from_hubs.items.data() + from_hubs.first[end]);
    });

    for (const std::uint32_t stop : members) {
      const Snap& snap = stops.snaps()[stop];
      for (const auto [arc, offset] : end_positions(part.weighting, snap)) on_arcs.push_back({arc, offset, stop});
      if (const JunctionId junction = junction_under(part.weighting.network(), snap); junction != kNone<JunctionId>)
        at_junctions.emplace_back(junction, stop);
    }
    std::ranges::sort(on_arcs);
    std::ranges::sort(at_junctions);
  }

  const LabelledStops::Part& part;
  SparseMap<Rank, std::uint32_t> list_of_hub;
  Lists<std::uint32_t, FromHub> from_hubs;
  std::vector<OnArc> on_arcs;
  std::vector<std::pair<JunctionId, std::uint32_t>> at_junctions;
};

// A stop's true duration is that of its entry in one of the lists. So each list is read only while its entries are
// sooner than the last neighbour so far.
class NeighbourSearch {
 public:
  NeighbourSearch(const LabelledStops* stops, const std::deque<Approaches>* approaches, std::size_t count)
      : stops_(*stops), approaches_(*approaches), count_(count) {}

  std::vector<Neighbour> run(std::uint32_t source) {
    source_ = source;
    found_.clear();
    seen_.clear();
    seen_.find_or_add(source);
    for (std::size_t group = 0; group < stops_.group_count(); ++group) {
      const Approaches& approaches = approaches_[stops_.group_of(source) * stops_.group_count() + group];
      try_direct_trips(approaches, stops_.snaps()[source]);
      try_hubs(approaches);
    }
    std::ranges::sort_heap(found_);
    std::vector<Neighbour> neighbours;
    neighbours.reserve(found_.size());
    for (const auto [duration, stop, distance] : found_)
      neighbours.push_back({stop, to_seconds(duration), to_metres(distance)});
    return neighbours;
  }

 private:
  struct Found {
    std::int32_t duration;
    std::uint32_t stop;
    std::int32_t distance;

    auto operator<=>(const Found&) const = default;
  };

  // False if an entry with that duration comes too late.
  bool offer(std::uint32_t stop, std::int32_t duration) {
    if (found_.size() == count_ && duration >= found_.front().duration) return false;
    if (!seen_.find_or_add(stop).second) return true;
    const Cost cost = stops_.between(source_, stop);
    if (cost.weight >= kInfinity) return true;
    found_.push_back({cost.duration, stop, cost.distance});
    std::ranges::push_heap(found_);
    if (found_.size() > count_) {
      std::ranges::pop_heap(found_);
      found_.pop_back();
    }
    return true;
  }

  void try_direct_trips(const Approaches& approaches, const Snap& snap) {
    const Weighting& weighting = approaches.part.weighting;
    for (const auto& [junction, stop] :
         std::ranges::equal_range(approaches.at_junctions, junction_under(weighting.network(), snap), {},
                                  &std::pair<JunctionId, std::uint32_t>::first)) {
      if (!offer(stop, 0)) break;
    }
    for (const Departure& start : departures(weighting, snap)) {
      auto end = std::ranges::lower_bound(approaches.on_arcs, Approaches::OnArc{start.from.arc, start.from.offset, 0});
      for (; end != approaches.on_arcs.end(); ++end) {
        const std::optional<Cost> cost = direct_cost(weighting, start, {end->arc, end->offset});
        if (!cost || !offer(end->stop, cost->duration)) break;
      }
    }
  }

  void try_hubs(const Approaches& approaches) {
    hubs_.clear();
    approaches.part.labels.of(source_, Direction::kForward).for_each_hub([&](const Hub& hub) { hubs_.push_back(hub); });
    std::ranges::sort(hubs_, {}, [](const Hub& hub) { return std::pair(hub.cost.duration, hub.rank); });
    for (const auto& [rank, cost] : hubs_) {
      if (found_.size() == count_ && cost.duration >= found_.front().duration) return;
      const std::uint32_t* const list = approaches.list_of_hub.find(rank);
      if (list == nullptr) continue;
      for (const auto [duration, stop] : approaches.from_hubs[*list]) {
        if (!offer(stop, cost.duration + duration)) break;
      }
    }
  }

  const LabelledStops& stops_;
  const std::deque<Approaches>& approaches_;  // By the group of the source, and then by their own.
  std::size_t count_;
  std::uint32_t source_ = 0;
  std::vector<Found> found_;  // A heap, with the latest on top.
  SparseMap<std::uint32_t, bool> seen_;
  std::vector<Hub> hubs_;
};

}  // namespace

std::vector<std::vector<Neighbour>> find_neighbours(const LabelledStops& stops, std::size_t count, const Meter& meter) {
  if (count == 0 || count > kMostNeighbours)
    throw Error(count == 0 ? ErrorCode::kInvalidOptions : ErrorCode::kTooBig,
                fmt::format("The number of neighbours must be 1 to {}.", kMostNeighbours));
  std::deque<Approaches> approaches;
  for (std::size_t from = 0; from < stops.group_count(); ++from) {
    for (std::size_t to = 0; to < stops.group_count(); ++to) approaches.emplace_back(stops, from, to);
  }
  std::vector<std::vector<Neighbour>> neighbours(stops.size());
  Pool<NeighbourSearch> searches;
  stops.workers().for_blocks(stops.size(), kPerBlock, [&](std::size_t begin, std::size_t end) {
    meter.check_in();
    const auto search = searches.borrow(&stops, &approaches, count);
    for (const std::uint32_t stop : stops.order().subspan(begin, end - begin)) neighbours[stop] = search->run(stop);
  });
  return neighbours;
}

}  // namespace waymark
