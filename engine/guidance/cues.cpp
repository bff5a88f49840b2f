#include "engine/guidance/cues.h"

#include <algorithm>

namespace waymark {
namespace {

using enum ManeuverType;

// Instructions closer together than this concern one junction, which the map draws in parts.
constexpr std::int64_t kOneJunction = 300;  // Decimetres.

// A central reservation is at most this wide.
constexpr std::int64_t kWidestReversal = 500;

// Degrees that two turns add up to.
constexpr double kLeastTurn = 30;
constexpr double kLeastReversal = 150;

class CueFinder {
 public:
  CueFinder(std::span<const Traversal> traversals, std::span<const Crossing> crossings, const Network& network,
            const Shapes& shapes)
      : traversals_(traversals), crossings_(crossings), network_(network), shapes_(shapes), known_(label(0)) {}

  std::vector<Cue> run() && {
    for (std::size_t i = 1; i < traversals_.size(); ++i) {
      i = consider(i);
      // A gap in a road's name, as on a bridge, does not end the road.
      if (const Label here = label(i);
          !here.name.empty() || !here.ref.empty() || (!cues_.empty() && cues_.back().named == i))
        known_ = here;
    }
    return std::move(cues_);
  }

 private:
  const Arc& arc(std::size_t traversal) const { return network_.arcs[traversals_[traversal].arc]; }
  Label label(std::size_t traversal) const { return shapes_.label(traversals_[traversal].arc); }
  const Crossing& crossing(std::size_t traversal) const { return crossings_[traversal - 1]; }

  std::int64_t length_between(std::size_t first, std::size_t last) const {
    std::int64_t length = 0;
    for (const Traversal& traversal : traversals_.subspan(first, last - first)) length += traversal.to - traversal.from;
    return length;
  }

  // Adds the cues due at the start of a traversal, and returns the last traversal that they speak of.
  std::size_t consider(std::size_t i) {
    const bool turns_round = crossing(i).turns_round();
    const Modifier modifier = turns_round ? Modifier::kUturn : modifier_for(crossing(i).out().angle);
    const Cue notification = {i, i, {kNotification, modifier}};
    if (arc(i).has(Arc::kFerry) != arc(i - 1).has(Arc::kFerry)) {
      cues_.push_back(notification);
    } else if (arc(i).has(Arc::kRoundabout) && !turns_round) {
      if (!arc(i - 1).has(Arc::kRoundabout)) return go_round(i);
    } else if (arc(i - 1).has(Arc::kRoundabout) && !turns_round) {
      cues_.push_back({i, i, {kExitRoundabout, modifier}});
    } else if (is_roundabout_turn(i)) {
      cues_.push_back({i, i, {kRoundaboutTurn, modifier}, 1 + exits_before_ours(i)});
    } else if (const auto back = end_of_u_turn(i)) {
      add(i, {kContinue, Modifier::kUturn});
      return cues_.back().named = *back;
    } else if (const auto instruction = instruction_at(crossing(i), known_, network_, shapes_)) {
      add(i, *instruction);
    }
    if (changes_mode(i - 1, i) && (cues_.empty() || cues_.back().traversal != i)) cues_.push_back(notification);
    return i;
  }

  bool changes_mode(std::size_t before, std::size_t after) const {
    return arc(before).has(Arc::kPushed) != arc(after).has(Arc::kPushed);
  }

  // Of a roundabout's exits at one node, those that point further out or back than the way taken. That leaves out a
  // stub into the central island.
  int exits_before_ours(std::size_t traversal) const {
    const Crossing& here = crossing(traversal);
    const double outward = arc(traversal).has(Arc::kLeftHand) ? -1 : 1;
    return static_cast<int>(std::ranges::count_if(here.branches, [&](const Crossing::Branch& branch) {
      return here.is_other(branch) && branch.is_exit &&
             (here.turns_round() || outward * branch.angle > outward * here.out().angle);
    }));
  }

  bool is_one_way(std::size_t traversal) const {
    const Arc& back = network_.arcs[opposite(traversals_[traversal].arc)];
    return !back.is_usually_open() && !back.has(Arc::kBanned);
  }

  // Whether the route's heading is reversed from before one crossing to after another.
  bool reverses(std::size_t first, std::size_t last) const {
    return crossing(first).branches.size() > 2 &&
           std::abs(turn_degrees(crossing(first).heading, crossing(last).out().bearing)) > kLeastReversal;
  }

  // The traversal that leads back, if the route leaves its road here to turn round through one junction or several.
  // The hairpin of a mountain road is no such turn, nor are two corners of a block.
  std::optional<std::size_t> end_of_u_turn(std::size_t first) const {
    std::optional<std::size_t> found;
    for (std::size_t last = first; last < traversals_.size(); ++last) {
      const std::int64_t width = length_between(first, last);
      if (width > kWidestReversal || crossing(last).turns_round() || changes_mode(first - 1, last) ||
          arc(last).has(Arc::kRoundabout) || arc(last).has(Arc::kFerry))
        break;
      if (!reverses(first, last)) continue;
      for (std::size_t later = first + 1; later <= last; ++later) {
        const bool turns_later =
            crossing(later).branches.size() > 2 && modifier_for(crossing(first).out().angle) == Modifier::kStraight;
        if (turns_later || reverses(later, last)) return found;
      }
      const bool returns = is_same_road(label(first - 1), label(last));
      const bool is_divided = is_one_way(first - 1) && is_one_way(last);
      const bool has_two_corners =
          first < last && crossing(last).branches.size() > 2 &&
          std::min(std::abs(crossing(first).out().angle), std::abs(crossing(last).out().angle)) > kSlight;
      if (returns && is_divided) return last;
      if (!found && width <= kOneJunction && (returns ? has_two_corners : is_divided && first < last)) found = last;
    }
    return found;
  }

  // A route that only touches a roundabout, where one road enters and another leaves, takes its first exit.
  bool touches_roundabout(std::size_t traversal) const {
    const Crossing& here = crossing(traversal);
    const double outward = arc(traversal).has(Arc::kLeftHand) ? -1 : 1;
    return !here.turns_round() && outward * here.out().angle > kLeastTurn &&
           std::ranges::any_of(here.branches, [&](const Crossing::Branch& branch) {
             return branch.may_enter && network_.arcs[branch.arc].has(Arc::kRoundabout) &&
                    outward * here.out().angle > outward * branch.angle;
           });
  }

  bool is_roundabout_turn(std::size_t traversal) const {
    const Crossing& here = crossing(traversal);
    return (here.is_mini_roundabout && (here.branches.size() > 2 || here.turns_round())) ||
           touches_roundabout(traversal);
  }

  // Returns the traversal that leaves the roundabout, or the last one.
  std::size_t go_round(std::size_t entry) {
    int exits = 1 + exits_before_ours(entry);
    std::size_t out = entry + 1;
    for (; out < traversals_.size() && arc(out).has(Arc::kRoundabout); ++out) exits += exits_before_ours(out);
    const bool leaves = out < traversals_.size();
    const std::string_view own_name = label(entry).name;
    const bool is_rotary = !own_name.empty() && own_name != known_.name && (!leaves || own_name != label(out).name);
    const Instruction enter = {is_rotary ? kRotary : kRoundabout, modifier_for(crossing(entry).out().angle)};
    cues_.push_back({entry, leaves ? out : entry, enter, std::nullopt, is_rotary ? own_name : ""});
    if (!leaves) return out - 1;
    exits += exits_before_ours(out);
    cues_.back().exit = exits;
    cues_.push_back(
        {out, out, {is_rotary ? kExitRotary : kExitRoundabout, modifier_for(crossing(out).out().angle)}, exits});
    return out;
  }

  void add(std::size_t traversal, Instruction instruction) {
    if (!cues_.empty() && length_between(cues_.back().traversal, traversal) <= kOneJunction &&
        !changes_mode(cues_.back().traversal - 1, traversal) && !changes_mode(cues_.back().traversal, traversal) &&
        combine(cues_.back(), traversal, instruction))
      return;
    cues_.push_back({traversal, traversal, instruction});
  }

  // Lets `first` stand for an instruction right after it too, if a driver would take them for one.
  bool combine(Cue& first, std::size_t traversal, Instruction second) {
    const ManeuverType type = first.instruction.type;
    const auto is_turn = [](ManeuverType any) { return any == kTurn || any == kContinue || any == kEndOfRoad; };
    if (type == kNewName) {
      first = {traversal, traversal, second};
      return true;
    }
    if (first.instruction.modifier == Modifier::kUturn || second.modifier == Modifier::kUturn) return false;
    if (second.type == kNewName && (is_turn(type) || type == kFork || type == kExitRoundabout || type == kExitRotary)) {
      if (first.exit) cues_[cues_.size() - 2].named = traversal;
      first.named = traversal;
      return true;
    }
    if ((!is_turn(type) && type != kFork) || !is_turn(second.type)) return false;
    const double first_angle = crossing(first.traversal).out().angle;
    const double second_angle = crossing(traversal).out().angle;
    const double total = turn_degrees(crossing(first.traversal).heading, crossing(traversal).out().bearing);
    // Through a slip lane, one of the two is hardly a turn.
    if (first_angle * second_angle < 0 && std::abs(first_angle) > kSideways) return false;
    if (std::min(std::abs(first_angle), std::abs(second_angle)) > kSlight || std::abs(total) < kLeastTurn ||
        first_angle * total < 0)
      return false;
    first = {first.traversal, traversal, {type == kEndOfRoad ? type : kTurn, modifier_for(total)}};
    return true;
  }

  std::span<const Traversal> traversals_;
  std::span<const Crossing> crossings_;
  const Network& network_;
  const Shapes& shapes_;
  Label known_;
  std::vector<Cue> cues_;
};

}  // namespace

std::vector<Cue> find_cues(std::span<const Traversal> traversals, std::span<const Crossing> crossings,
                           const Network& network, const Shapes& shapes) {
  return CueFinder(traversals, crossings, network, shapes).run();
}

}  // namespace waymark
