#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/guidance/leg_path.h"
#include "engine/search/path.h"
#include "engine/snap/trip_ends.h"
#include "engine/timed/running_clock.h"

namespace waymark {

struct Start {
  Departure departure;
  Weight handicap;  // Counts against it, but not towards the path's cost.
};

// The same roads must be open to all legs.
struct LegRules {
  const Weighting* weighting;
  RunningClock* clock = nullptr;
};

struct ItineraryOptions {
  bool continue_straight = false;
  std::span<const std::size_t> waypoints{};  // If there are any, the other stops are driven through in any case.
  bool with_turns = false;
  std::span<const Start> starts{};  // If there are any, the only ways to leave the first stop.

  // With a clock, the weighting is its bound, and paths must have their arcs.
  RunningClock* clock = nullptr;
  std::span<const Ticks> earliest{};  // By stop: when the vehicle would leave it, if driving took no time.

  std::vector<LegRules> legs{};  // If there are any, each leg has its own weighting, which may have a pass, and clock.
};

// Finds the lightest way through all stops in order. The legs are chosen together: how a stop is reached decides how it
// may be left. The caller runs the searches that it asks for, by any means and at any pace:
//
//   while (itinerary.needs_path()) itinerary.take(lightest_path(itinerary.sources(), itinerary.targets()));
class Itinerary {
 public:
  Itinerary(const Weighting& weighting, std::span<const Snap> stops, const ItineraryOptions& options);

  bool needs_path() const { return stop_ < stops_.size() && !has_failed_; }
  std::size_t last_stop() const { return stop_ - 1; }  // That the path is to leave from.
  Seeds sources() const { return sources_; }
  Seeds targets() const { return targets_; }

  // For a search with a clock: the ways to the targets, and when the sources' durations count from.
  std::span<const Arrival> ways_there() const { return arrivals_; }
  Ticks start() const { return options_.earliest[stop_ - 1] + least_driven_; }

  // None if there is no path. If paths lack their arcs, only the paths' costs are meaningful.
  void take(std::optional<Path> path);

  // One for each pair of stops; none if there is no way.
  std::optional<std::vector<LegPath>> leg_paths() &&;

 private:
  static constexpr std::size_t kNoLeg = SIZE_MAX;

  // A way to leave a stop, and the best legs that make it possible.
  struct Option {
    Departure departure;
    Weight handicap;  // How much heavier those legs are than the lightest to this stop.
    std::size_t last_leg;
  };

  // Turning round is the last resort where `continue_straight` forbids it.
  struct Options {
    std::vector<Option> onward;
    std::vector<Option> last_resort;
  };

  // A leg that may become part of the itinerary.
  struct Candidate {
    LegPath path;
    Weight weight;  // With its option's handicap.
    VertexId head;  // Where its last arc leads.
    std::size_t previous_leg;
    std::size_t stop;  // The one that it ends at.
    Ticks driven = 0;  // With all legs before.
  };

  static bool offers(const std::vector<Option>& options, ArcId arc, VertexId head);
  LegRules rules_to(std::size_t stop) const;
  std::vector<Option> ways_to_start(const Snap& stop) const;
  void head_for_next_stop();
  void ask();
  Ticks driven_before(std::size_t last_leg) const { return last_leg != kNoLeg ? legs_[last_leg].driven : 0; }
  Cost lead_of(const Option& option) const;
  std::optional<Cost> cost_on_arc(const Option& option, Position end) const;
  Candidate leg_along(Path path) const;
  void try_direct_legs(std::optional<Candidate>& best) const;
  void add_options(const Candidate& leg);
  bool is_worse_than_turning(const Candidate& leg) const;
  bool drives_on() const;
  bool may_leave_by(ArcId arc) const { return weighting_.admits(arc) && stops_[stop_].admits(arc); }
  bool is_useful(ArcId last_arc, VertexId head) const;

  const Weighting& weighting_;
  const Network& network_;
  std::span<const Snap> stops_;
  ItineraryOptions options_;

  std::size_t stop_ = 0;  // The one that legs are being found to.
  bool has_failed_ = false;
  Options from_;  // The stop before it.
  Options next_;  // From it, as far as they are known.
  std::vector<Candidate> legs_;
  std::size_t first_leg_ = 0;          // To that stop, if there is one yet.
  std::size_t lightest_leg_ = kNoLeg;  // To the last stop reached.

  Ticks least_driven_ = 0;  // Among the ways to leave the stop before it.
  std::vector<Arrival> arrivals_;
  std::vector<Seed> sources_;
  std::vector<Seed> targets_;
};

// Runs a whole itinerary. `find_path(itinerary)` returns an optional Path.
template <class FindPath>
std::optional<std::vector<LegPath>> plan_itinerary(const Weighting& weighting, std::span<const Snap> stops,
                                                   const ItineraryOptions& options, const FindPath& find_path) {
  Itinerary itinerary(weighting, stops, options);
  while (itinerary.needs_path()) itinerary.take(find_path(std::as_const(itinerary)));
  return std::move(itinerary).leg_paths();
}

}  // namespace waymark
