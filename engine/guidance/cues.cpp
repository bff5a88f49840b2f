#include "engine/guidance/cues.h"

#include <algorithm>

namespace waymark {
namespace {

using enum ManeuverType;

// Instructions closer together than this concern one junction, which the map draws in parts.
constexpr std::int64_t kOneJunction = 300;  // Decimetres.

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
      const Instruction plain_turn = {kTurn, modifier_for(crossing(i).out().angle)};
      if (arc(i).has(Arc::kFerry) != arc(i - 1).has(Arc::kFerry)) {
        cues_.push_back({i, i, {kNotification, crossing(i).turns_round() ? Modifier::kUturn : plain_turn.modifier}});
      } else if (arc(i).has(Arc::kRoundabout) && !crossing(i).turns_round()) {
        if (!arc(i - 1).has(Arc::kRoundabout)) i = go_round(i);
      } else if (arc(i - 1).has(Arc::kRoundabout) && !crossing(i).turns_round()) {
        cues_.push_back({i, i, {kExitRoundabout, plain_turn.modifier}});
      } else if (const auto instruction = instruction_at(crossing(i), known_, network_, shapes_)) {
        add(i, *instruction);
      }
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

  // Returns the traversal that leaves the roundabout, or the last one.
  std::size_t go_round(std::size_t entry) {
    int exits = 1;
    std::size_t out = entry + 1;
    for (; out < traversals_.size() && arc(out).has(Arc::kRoundabout); ++out)
      exits += static_cast<int>(std::ranges::count_if(crossing(out).branches, &Crossing::Branch::is_exit));
    const bool leaves = out < traversals_.size();
    const std::string_view own_name = label(entry).name;
    const bool is_rotary = !own_name.empty() && own_name != known_.name && (!leaves || own_name != label(out).name);
    const Instruction enter = {is_rotary ? kRotary : kRoundabout, modifier_for(crossing(entry).out().angle)};
    cues_.push_back({entry, leaves ? out : entry, enter, std::nullopt, is_rotary ? own_name : ""});
    if (!leaves) return out - 1;
    // Of several at the last node, those that point further back come first.
    const Crossing& last = crossing(out);
    const double outward = arc(out).has(Arc::kLeftHand) ? -1 : 1;
    exits += static_cast<int>(std::ranges::count_if(last.branches, [&](const Crossing::Branch& branch) {
      return last.is_other(branch) && branch.is_exit && outward * branch.angle > outward * last.out().angle;
    }));
    cues_.back().exit = exits;
    cues_.push_back({out, out, {is_rotary ? kExitRotary : kExitRoundabout, modifier_for(last.out().angle)}, exits});
    return out;
  }

  void add(std::size_t traversal, Instruction instruction) {
    if (!cues_.empty() && length_between(cues_.back().traversal, traversal) <= kOneJunction &&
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
    const bool returns = is_same_road(label(first.traversal - 1), label(traversal));
    // Across a central reservation; or through a slip lane, where one of the two is hardly a turn.
    if (first_angle * second_angle > 0 && std::abs(total) > kLeastReversal && returns) {
      first = {first.traversal, traversal, {kContinue, Modifier::kUturn}};
      return true;
    }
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
