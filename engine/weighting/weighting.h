#pragma once

#include <memory>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/weighting/access_flags.h"
#include "engine/weighting/pace.h"
#include "engine/weighting/preferences.h"
#include "engine/weighting/stretch_map.h"

namespace waymark {

using Durations = IdArray<ArcId, std::int32_t>;

// Of a part of an arc that usually costs the vehicle `whole`, under its live speeds. Consecutive parts add up exactly.
Cost cost_between(const Network& network, Cost whole, std::int32_t from, std::int32_t to, std::span<const Stretch> live,
                  const Pace& pace);

// What a request's areas, zones, preferences and pace come to on the roads of one profile. Copies are cheap.
struct Tailoring {
  std::shared_ptr<const Stretches> avoided = std::make_shared<Stretches>();  // By the request's own areas.
  Preferences preferences{};
  Pace pace{};
};

// What each arc and move costs one request: with its vehicle, its tailoring, its time and the traffic.
// Costs are kUnreachable where the way is barred or closed.
class Weighting {
 public:
  Weighting(const Network& network, AccessFlags access) : network_(network), access_(std::move(access)) {}

  // Sets kCut and kLive in the access flags anew. `durations` serve the arcs with kPaced, and may be empty if there are
  // none.
  Weighting(const Network& network, AccessFlags access, LiveStretches live, Tailoring tailoring,
            Durations durations = {});

  // `similar` with other stretches. Its time goes with the stretches that differ, and not with the network.
  Weighting(const Weighting& similar, LiveStretches live, Tailoring tailoring);

  // Quickly. They must close the same roads as its own.
  Weighting with(Preferences preferences) const;

  // Its distances are those with a toll alone.
  Weighting measuring_tolls() const;

  // Gives up those of its own pages of flags that `other` has too.
  void share_with(const Weighting& other);

  const Network& network() const { return network_; }
  const AccessFlags& access() const { return access_; }
  const LiveStretches& live() const { return live_; }
  const Tailoring& tailoring() const { return tailoring_; }
  const Preferences& preferences() const { return tailoring_.preferences; }
  const Stretches& avoided() const { return *avoided_; }  // By areas and zones.
  bool measures_tolls() const { return measures_tolls_; }
  Cost entry_penalty() const { return {preferences().entry_penalty(), 0, 0}; }

  // Whether any road may be lighter than the network has it, even without a live speed.
  bool may_be_lighter() const {
    return !durations_.empty() || tailoring_.pace.factor < 1 || preferences().least_factor().value() < 1;
  }

  // Whether the vehicle may use the arc at all. Parts of it may be closed even so.
  bool admits(ArcId arc) const { return !access_.has(arc, AccessFlags::kBarred); }
  bool is_open(ArcId arc, std::int32_t from, std::int32_t to) const;
  // Whether none of that part is open. It may overlook one that areas and traffic close only together.
  bool is_closed_throughout(ArcId arc, std::int32_t from, std::int32_t to) const;

  // The arc's excludable flags, as they hold for this vehicle.
  unsigned kinds(ArcId arc) const { return flags_of(arc) & Arc::kExcludable; }

  // Between two offsets. The costs of consecutive parts add up exactly to that of the whole.
  Cost cost(ArcId arc, std::int32_t from, std::int32_t to) const;

  [[gnu::always_inline]] Cost cost(ArcId arc) const {
    constexpr unsigned kUneven = AccessFlags::kBarred | AccessFlags::kCut | AccessFlags::kLive;
    if (!access_.has(arc, kUneven | AccessFlags::kPaced) && !is_tailored_) return network_.arcs[arc].cost;
    return access_.has(arc, kUneven) ? cost(arc, 0, network_.length(arc)) : even_cost(arc);
  }

  // Of the part of an arc from an offset on, given its cost without preferences. The rest is as for Preferences.
  Cost preferred(ArcId arc, std::int32_t from, Cost cost, Weight weight_before = 0,
                 const Preferences::StateOf* state_of = nullptr) const;

  // With only the distance that has a toll.
  Cost tolled(ArcId arc, Cost cost) const {
    return {cost.weight, cost.duration, (flags_of(arc) & Arc::kToll) != 0 ? cost.distance : 0};
  }

  // The move must be one of the network's own, not a copy.
  [[gnu::always_inline]] Cost turn_cost(const Move& move) const {
    return turn_cost(move, access_.turns[network_.position(move)]);
  }

  Cost turn_cost(const Move& move, AccessFlags::Turn turn) const {
    if (turn == AccessFlags::Turn::kBarred) return kUnreachable;
    const Cost cost = is_tailored_ ? network_.turn_cost(move, turn_duration(move)) : network_.turn_cost(move);
    return turn == AccessFlags::Turn::kPenalised ? cost + entry_penalty() : cost;
  }

  std::int32_t turn_duration(const Move& move) const { return tailoring_.pace.duration(move.turn_duration, 0); }

  [[gnu::always_inline]] Cost cost(const Move& move) const { return capped(turn_cost(move) + cost(move.arc)); }

  // The cheapest move from `tail` to `head`, which must exist.
  const Move& best_move(VertexId tail, VertexId head) const;

  // One edge for each open move.
  Graph graph() const;

  // Whether a search may take it, whatever it costs.
  bool is_open(const Move& move) const {
    return access_.turns[network_.position(move)] != AccessFlags::Turn::kBarred &&
           !access_.has(move.arc, AccessFlags::kCut);
  }

  // Includes the tail of every move that is open in just one of the two.
  std::vector<VertexId> vertices_opening_unlike(const Weighting& other) const { return tails_of({}, other); }

  // Includes the tail of every move whose cost differs in `other`.
  std::vector<VertexId> vertices_differing_from(const Weighting& other) const;

  std::size_t bytes_beyond(const Weighting& other) const {
    return access_.arcs.bytes_beyond(other.access_.arcs) + access_.turns.bytes_beyond(other.access_.turns) +
           live_->bytes_beyond(*other.live_) + preferences().bytes_beyond(other.preferences()) +
           bytes_of(*avoided_, durations_);
  }

 private:
  void mark_stretches_on(ArcId arc);
  // Those with a move onto one of `arcs`, or whose turns or open arcs differ in `other`.
  std::vector<VertexId> tails_of(std::vector<ArcId> arcs, const Weighting& other) const;

  unsigned flags_of(ArcId arc) const {
    return network_.arcs[arc].flags & ~(access_.has(arc, AccessFlags::kTollFree) ? unsigned{Arc::kToll} : 0U);
  }

  Cost even_cost(ArcId arc) const;   // Without closures and live speeds.
  Cost usual_cost(ArcId arc) const;  // Nor preferences.

  const Network& network_;
  AccessFlags access_;
  LiveStretches live_ = std::make_shared<StretchMap>();
  Tailoring tailoring_;
  std::shared_ptr<const Stretches> avoided_ = tailoring_.avoided;
  Durations durations_;
  bool measures_tolls_ = false;
  bool is_tailored_ = !tailoring_.preferences.empty() || !tailoring_.pace.is_usual();  // Or it measures tolls.
};

}  // namespace waymark
