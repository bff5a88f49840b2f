#include "engine/guidance/lane_advice.h"

#include <algorithm>

#include "engine/guidance/arrows.h"

namespace waymark {
namespace {

// Arrows still hold this far beyond their end, as a map draws a large junction in parts. In decimetres.
constexpr std::int64_t kBeyondArrows = 500;
// They are not followed further than this to the turn that they mean.
constexpr std::int64_t kAlongArrows = 5000;

// Lanes are chosen with an eye to the next advice, if that comes within this distance.
constexpr std::int64_t kSoon = 2000;

constexpr Arrows kUnturned =
    only(Arrow::kNone) | only(Arrow::kThrough) | only(Arrow::kMergeToLeft) | only(Arrow::kMergeToRight);
constexpr Arrows kLeftward = only(Arrow::kSharpLeft) | only(Arrow::kLeft) | only(Arrow::kSlightLeft);
constexpr Arrows kRightward = only(Arrow::kSharpRight) | only(Arrow::kRight) | only(Arrow::kSlightRight);

std::vector<Modifier> indications_of(Arrows lane) {
  using enum Modifier;
  constexpr std::array<Modifier, kArrowCount - 1> kFromThrough = {
      kStraight, kSharpLeft, kLeft, kSlightLeft, kSlightRight, kRight, kSharpRight, kUturn, kSlightLeft, kSlightRight};
  std::vector<Modifier> indications;
  for (std::size_t i = 0; i < kFromThrough.size(); ++i) {
    if ((lane & only(static_cast<Arrow>(i + 1))) != 0) indications.push_back(kFromThrough.at(i));
  }
  return indications;
}

// A lane without an arrow counts as `through`.
Arrows directions_in(std::span<const Arrows> lanes) {
  Arrows all = 0;
  for (const Arrows lane : lanes) all |= lane;
  return (all & ~kUnturned) | ((all & kUnturned) != 0 ? only(Arrow::kThrough) : 0);
}

Arrows for_u_turn(Arrows arrows, bool keeps_left) {
  if ((arrows & only(Arrow::kReverse)) != 0) return only(Arrow::kReverse);
  return arrows & (keeps_left ? kRightward : kLeftward);
}

// A lane without a turn's arrow leads straight on, unless it would have to cross a lane that only turns.
bool leads_on(std::span<const Arrows> lanes, std::size_t lane) {
  const auto only_turns = [](Arrows side) { return [side](Arrows other) { return (other & ~side) == 0; }; };
  return (lanes[lane] & only(Arrow::kThrough)) != 0 ||
         ((lanes[lane] & kUnturned) != 0 && std::ranges::none_of(lanes.first(lane), only_turns(kRightward)) &&
          std::ranges::none_of(lanes.subspan(lane + 1), only_turns(kLeftward)));
}

// Where the route needs the lanes on one side next, keeps as many of the valid ones on that side now.
void narrow_towards(std::span<const Intersection::Lane> next, std::span<Intersection::Lane> lanes) {
  if (next.front().is_valid == next.back().is_valid) return;
  auto wanted = std::ranges::count_if(next, &Intersection::Lane::is_valid);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    Intersection::Lane& lane = lanes[next.front().is_valid ? i : lanes.size() - 1 - i];
    lane.is_valid = lane.is_valid && wanted-- > 0;
  }
}

class LaneAdviser {
 public:
  LaneAdviser(std::span<const Traversal> traversals, std::span<const Crossing> crossings, std::span<const Cue> cues,
              const Network& network, const Markings& markings)
      : traversals_(traversals), crossings_(crossings), cues_(cues), network_(network), markings_(markings) {}

  LanesByCrossing run() && {
    for (std::size_t i = 0; i < crossings_.size(); ++i) {
      if (const auto lanes = lanes_before(i); !lanes.empty()) advise(i, lanes);
    }
    anticipate();
    return std::move(advice_);
  }

 private:
  // The arrows that the route follows, and the crossing that they mean.
  struct Choice {
    Arrows arrows;
    std::size_t crossing;
  };

  std::span<const Arrows> lanes_before(std::size_t crossing) const {
    return markings_.lanes_of(traversals_[crossing].arc);
  }

  bool is_junction(std::size_t crossing) const { return crossings_[crossing].branches.size() > 2; }
  bool keeps_left(std::size_t crossing) const { return network_.arcs[crossings_[crossing].in].has(Arc::kLeftHand); }

  // There, arrows mean the exits and not the turn onto it.
  bool is_at_roundabout(std::size_t crossing) const {
    return network_.arcs[crossings_[crossing].in].has(Arc::kRoundabout) ||
           network_.arcs[crossings_[crossing].out().arc].has(Arc::kRoundabout);
  }

  // Null if the driver is told nothing there.
  const Instruction* instruction_for(std::size_t crossing) const {
    const auto here = std::ranges::equal_range(cues_, crossing + 1, {}, &Cue::traversal);
    return here.empty() ? nullptr : &here.front().instruction;
  }

  bool starts_u_turn(std::size_t crossing) const {
    const Instruction* const told = instruction_for(crossing);
    return told != nullptr && told->modifier == Modifier::kUturn;
  }

  // The same lanes run on past a side road, so their arrows mean a later junction.
  bool lanes_run_on(std::size_t crossing, std::span<const Arrows> lanes) const {
    const Instruction* const told = instruction_for(crossing);
    return (told == nullptr || told->type == ManeuverType::kNewName) &&
           std::ranges::equal(lanes_before(crossing + 1), lanes);
  }

  // One past the last crossing that the lanes before `first` may mean.
  std::size_t end_of_reach(std::size_t first) const {
    std::int64_t along = 0;
    std::int64_t beyond = 0;
    std::size_t end = first;
    while (!is_at_roundabout(end) && ++end < crossings_.size()) {
      const bool is_along = beyond == 0 && std::ranges::equal(lanes_before(end), lanes_before(first));
      (is_along ? along : beyond) += traversals_[end].to - traversals_[end].from;
      if (along > kAlongArrows || beyond > kBeyondArrows) break;
    }
    return end;
  }

  // An arrow for which a crossing has no road may mean one of the next, if the route goes straight on to that.
  Choice follow(std::size_t first, std::span<const Arrows> lanes) const {
    Arrows left = directions_in(lanes);
    std::optional<Choice> straight_on;
    for (std::size_t i = first, end = end_of_reach(first); i < end; ++i) {
      if (const Arrows back = for_u_turn(left, keeps_left(i)); back != 0 && starts_u_turn(i)) return {back, i};
      if (!is_junction(i)) continue;
      if (i + 1 < end && lanes_run_on(i, lanes)) continue;
      const ArrowMatch match = match_arrows(crossings_[i], left, keeps_left(i));
      const bool goes_on =
          match.taken == only(Arrow::kThrough) || (match.taken == 0 && std::abs(crossings_[i].out().angle) < kSlight);
      if (!goes_on) return match.taken != 0 || !straight_on ? Choice{match.taken, i} : *straight_on;
      if (!straight_on) straight_on = {match.taken, i};
      left = match.without_road | match.taken;
      if (match.without_road == 0) break;
    }
    const bool runs_on = is_junction(first) && !is_at_roundabout(first) && lanes_run_on(first, lanes);
    return straight_on.value_or(Choice{runs_on ? only(Arrow::kThrough) : Arrows{}, first});
  }

  void advise(std::size_t first, std::span<const Arrows> lanes) {
    const auto [arrows, meant] = follow(first, lanes);
    std::vector<Intersection::Lane> advised;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      const bool goes_on = (arrows & only(Arrow::kThrough)) != 0 && leads_on(lanes, i);
      advised.push_back({indications_of(lanes[i]), goes_on || (lanes[i] & arrows) != 0});
    }
    // A turn without an arrow is made from the outermost lane, if that has none either.
    if (const double angle = crossings_[meant].out().angle;
        arrows == 0 && is_junction(meant) && !is_at_roundabout(meant) && std::abs(angle) >= kSlight) {
      const bool is_right = crossings_[meant].turns_round() ? keeps_left(meant) : angle > 0;
      Intersection::Lane& outermost = is_right ? advised.back() : advised.front();
      outermost.is_valid = outermost.indications.empty();
    }
    if (std::ranges::none_of(advised, &Intersection::Lane::is_valid)) return;
    if (meant != first && lanes_before(meant).empty()) advice_[meant] = advised;
    if (meant == first || is_junction(first)) advice_[first] = std::move(advised);
  }

  void anticipate() {
    if (advice_.empty()) return;
    for (auto next = std::prev(advice_.end()); next != advice_.begin(); --next) {
      auto& [crossing, lanes] = *std::prev(next);
      std::int64_t length = 0;
      for (std::size_t i = crossing + 1; i <= next->first; ++i) length += traversals_[i].to - traversals_[i].from;
      if (length <= kSoon) narrow_towards(next->second, lanes);
    }
  }

  std::span<const Traversal> traversals_;
  std::span<const Crossing> crossings_;
  std::span<const Cue> cues_;
  const Network& network_;
  const Markings& markings_;
  LanesByCrossing advice_;
};

}  // namespace

LanesByCrossing advise_lanes(std::span<const Traversal> traversals, std::span<const Crossing> crossings,
                             std::span<const Cue> cues, const Network& network, const Markings& markings) {
  return LaneAdviser(traversals, crossings, cues, network, markings).run();
}

}  // namespace waymark
