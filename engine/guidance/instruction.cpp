#include "engine/guidance/instruction.h"

#include <algorithm>
#include <array>

namespace waymark {
namespace {

using Branch = Crossing::Branch;
using enum ManeuverType;

// Angles, in degrees from straight ahead.
constexpr double kSameLine = 0.3;
constexpr double kNearlyStraight = 20;
constexpr double kAhead = 45;     // Within this, a driver who is told nothing may go.
constexpr double kClearGap = 25;  // By this much, one road is plainly straighter than another.
constexpr double kWidestBend = 110;
constexpr double kHairpin = 150;

// Roads of one tier are equally likely ways on. The smaller the more important.
enum Tier : int { kExpressTier, kMainTier, kLocalTier, kMinorTier };

Tier tier_of(const auto& road) {
  const std::string_view name = kRoadClasses.at(index(road.road_class));
  if (name == "motorway" || name == "trunk") return road.is_link ? kMainTier : kExpressTier;
  if (name == "primary" || name == "secondary" || name == "tertiary") return road.is_link ? kLocalTier : kMainTier;
  return name == "unclassified" || name == "residential" || name == "other" ? kLocalTier : kMinorTier;
}

bool is_expressway(const Arc& arc) {
  return arc.has(Arc::kMotorway) || kRoadClasses.at(index(arc.road_class)) == "trunk";
}

bool is_service_road(RoadClass road_class) {
  const std::string_view name = kRoadClasses.at(index(road_class));
  return name == "service" || name == "track";
}

class Judge {
 public:
  Judge(const Crossing& crossing, const Label& known, const Network& network, const Shapes& shapes)
      : crossing_(crossing),
        shapes_(shapes),
        in_(network.arcs[crossing.in]),
        out_(network.arcs[crossing.out().arc]),
        known_(known),
        label_(shapes.label(crossing.out().arc)),
        angle_(crossing.out().angle),
        stays_(is_same_road(known, label_)) {}

  std::optional<Instruction> instruction() const {
    if (crossing_.turns_round()) return Instruction{kContinue, Modifier::kUturn};
    if (const auto merge = as_merge()) return merge;
    if (is_obvious() && !splits()) return as_new_name();
    if (const auto ramp = as_ramp()) return ramp;
    if (const auto fork = as_fork()) return fork;
    if (road_ends()) return Instruction{kEndOfRoad, angle_ > 0 ? Modifier::kRight : Modifier::kLeft};
    return Instruction{stays_ ? kContinue : kTurn, modifier_for(angle_)};
  }

 private:
  template <class Predicate>
  const Branch* straightest_other(const Predicate& qualifies) const {
    const Branch* best = nullptr;
    for (const Branch& branch : crossing_.branches) {
      if (crossing_.is_other(branch) && qualifies(branch) &&
          (best == nullptr || std::abs(branch.angle) < std::abs(best->angle)))
        best = &branch;
    }
    return best;
  }

  // A side road's name is not known.
  bool continues_known_road(const Branch& branch) const {
    return branch.arc != kNone<ArcId> && is_same_road(known_, shapes_.label(branch.arc));
  }

  // Whatever their names and classes, a street runs straight on, or to the other side at the stem of a T.
  bool turns_aside() const {
    const Branch* const street = straightest_other([&](const Branch& branch) {
      return (branch.is_outbound || (branch.is_inbound && road_ends())) &&
             (!is_service_road(branch.road_class) || is_service_road(out_.road_class));
    });
    return std::abs(angle_) > kSideways && street != nullptr && (std::abs(street->angle) < kAhead || road_ends());
  }

  // The straightest road that a driver might take by mistake. A limit, a closure or a ban does not keep one who is
  // told nothing from trying.
  const Branch* rival() const {
    return straightest_other([&](const Branch& branch) {
      // Some maps draw a road twice.
      if (!branch.is_outbound || std::abs(branch.angle - angle_) < kSameLine) return false;
      if (stays_ && !out_.is_link && branch.road_class > out_.road_class) return false;
      if (tier_of(branch) <= tier_of(out_)) return out_.is_link || !branch.is_link;
      // A lesser road misleads only if the way on has nothing else to show for it.
      const bool keeps_class = out_.road_class == in_.road_class && out_.is_link == in_.is_link;
      const bool is_plain = keeps_class || (tier_of(branch) == kMinorTier && std::abs(angle_) < kSideways);
      return !stays_ && (!is_plain || continues_known_road(branch));
    });
  }

  bool is_obvious() const {
    if (turns_aside() || (std::abs(angle_) >= kHairpin && crossing_.branches.size() > 2)) return false;
    const double deviation = std::abs(angle_);
    const Branch* const other = rival();
    if (other == nullptr) {
      const bool has_choice = straightest_other([](const Branch& branch) { return branch.may_enter; }) != nullptr;
      const bool joins_another = crossing_.branches.size() > 2 && !stays_;
      return deviation < kSideways || (!joins_another && (deviation < kWidestBend || !has_choice));
    }
    const double gap = std::abs(other->angle) - deviation;
    const bool rival_stays = continues_known_road(*other);
    if (stays_ && !rival_stays)
      return (gap > (deviation < kNearlyStraight ? -kNearlyStraight / 2 : kClearGap / 2) && deviation < kSideways) ||
             (gap > kClearGap && deviation < kWidestBend && !road_ends());
    if (out_.is_link && !in_.is_link && is_expressway(out_)) return false;
    // Leaving a named road, a driver has to be sure that it turns off and not the route.
    if (rival_stays && !stays_) return deviation < kAhead && gap > 2 * kClearGap && tier_of(out_) <= tier_of(in_);
    const bool is_fast = is_expressway(in_);
    return deviation < kAhead && gap > (deviation < kNearlyStraight / 2 && !is_fast ? kClearGap / 2 : kClearGap);
  }

  // A motorway that parts in two. Even the branch that keeps its number needs the right lanes.
  bool splits() const {
    const auto is_like_ours = [&](const auto& road) { return road.road_class == in_.road_class && !road.is_link; };
    return in_.has(Arc::kMotorway) && is_like_ours(in_) && is_like_ours(out_) &&
           straightest_other([&](const Branch& branch) {
             return is_like_ours(branch) && branch.may_enter && std::abs(branch.angle) <= kAhead;
           }) != nullptr;
  }

  std::optional<Instruction> as_new_name() const {
    const bool is_renamed = !label_.name.empty() && !known_.name.empty() && label_.name != known_.name;
    if (!is_renamed && (stays_ || (label_.name.empty() && label_.ref.empty()))) return std::nullopt;
    const bool is_turn = std::abs(angle_) > kSideways && crossing_.branches.size() > 2;
    return Instruction{is_turn ? kTurn : kNewName, modifier_for(angle_)};
  }

  // A slip road that joins a one-way carriageway.
  std::optional<Instruction> as_merge() const {
    if (!in_.is_link || out_.is_link || !is_expressway(out_) || std::abs(angle_) > kSideways) return std::nullopt;
    const Branch* const main =
        straightest_other([](const Branch& branch) { return !branch.may_enter && branch.is_inbound; });
    if (main == nullptr) return std::nullopt;
    return Instruction{kMerge, main->angle > 0 ? Modifier::kSlightRight : Modifier::kSlightLeft};
  }

  // Which of two roads ahead it is.
  Modifier side_against(const Branch* other) const {
    if (other == nullptr || std::abs(angle_) > kAhead || std::abs(other->angle) > kSideways)
      return modifier_for(angle_);
    return angle_ > other->angle ? Modifier::kSlightRight : Modifier::kSlightLeft;
  }

  std::optional<Instruction> as_ramp() const {
    if (!out_.is_link || !is_expressway(out_)) return std::nullopt;
    if (is_expressway(in_) && in_.is_link) return std::nullopt;
    return Instruction{is_expressway(in_) ? kOffRamp : kOnRamp, side_against(rival())};
  }

  std::optional<Instruction> as_fork() const {
    const auto is_prong = [&](const Branch& branch) {
      return branch.may_enter && std::abs(branch.angle) <= kAhead && std::abs(tier_of(branch) - tier_of(out_)) <= 1;
    };
    const Branch* const left =
        straightest_other([&](const Branch& branch) { return is_prong(branch) && branch.angle < angle_; });
    const Branch* const right =
        straightest_other([&](const Branch& branch) { return is_prong(branch) && branch.angle >= angle_; });
    if (std::abs(angle_) > kAhead || (left == nullptr && right == nullptr)) return std::nullopt;
    if (left != nullptr && right != nullptr)
      return std::abs(angle_) < kNearlyStraight ? std::optional(Instruction{kFork, Modifier::kStraight}) : std::nullopt;
    // Off a road that runs straight on, it is a turn.
    const Branch& other = left != nullptr ? *left : *right;
    if (std::abs(angle_) > std::abs(other.angle) + kClearGap) return std::nullopt;
    return Instruction{kFork, left != nullptr ? Modifier::kSlightRight : Modifier::kSlightLeft};
  }

  // The stem of a T.
  bool road_ends() const {
    const Branch* const other = straightest_other([](const Branch& /*branch*/) { return true; });
    return other != nullptr && std::min(std::abs(other->angle), std::abs(angle_)) > kSideways &&
           other->angle * angle_ < 0;
  }

  const Crossing& crossing_;
  const Shapes& shapes_;
  const Arc& in_;
  const Arc& out_;
  const Label& known_;
  Label label_;
  double angle_;
  bool stays_;
};

}  // namespace

std::string_view to_string(ManeuverType type) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"depart", "arrive", "turn", "continue", "new name", "fork", "merge", "on ramp", "off ramp", "end of road",
       "roundabout", "exit roundabout", "rotary", "exit rotary", "notification", "roundabout turn"});
  return kNames.at(static_cast<std::size_t>(type));
}

std::string_view to_string(Modifier modifier) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"uturn", "sharp right", "right", "slight right", "straight", "slight left", "left", "sharp left"});
  return kNames.at(static_cast<std::size_t>(modifier));
}

Modifier modifier_for(double angle) {
  using enum Modifier;
  constexpr double kSharp = 125;
  constexpr double kBack = 175;
  if (std::abs(angle) > kBack) return kUturn;
  if (std::abs(angle) <= kNearlyStraight) return kStraight;
  if (std::abs(angle) <= kSlight) return angle > 0 ? kSlightRight : kSlightLeft;
  if (std::abs(angle) <= kSharp) return angle > 0 ? kRight : kLeft;
  return angle > 0 ? kSharpRight : kSharpLeft;
}

bool is_same_road(const Label& a, const Label& b) {
  const auto first_ref = [](std::string_view refs) { return refs.substr(0, refs.find(';')); };
  return (!a.name.empty() && a.name == b.name) || (!a.ref.empty() && first_ref(a.ref) == first_ref(b.ref));
}

std::optional<Instruction> instruction_at(const Crossing& crossing, const Label& known, const Network& network,
                                          const Shapes& shapes) {
  return Judge(crossing, known, network, shapes).instruction();
}

}  // namespace waymark
