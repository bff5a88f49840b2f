#include "engine/guidance/arrows.h"

#include <algorithm>

namespace waymark {
namespace {

// What a match costs in degrees, beside the differences between its arrows and their roads.
constexpr double kArrowWithoutRoad = 85;
constexpr double kRoadWithoutArrow = 45;

// An arrow without a road of its own shares one that lies this near.
constexpr double kSharedRoad = 50;

struct Pointer {
  Arrow arrow;
  double angle;
};

// From left to right.
std::vector<Pointer> pointers_of(Arrows arrows, bool keeps_left) {
  using enum Arrow;
  std::vector<Pointer> pointers = {{kSharpLeft, -135}, {kLeft, -90}, {kSlightLeft, -40}, {kThrough, 0},
                                   {kSlightRight, 40}, {kRight, 90}, {kSharpRight, 135}};
  pointers.insert(keeps_left ? pointers.end() : pointers.begin(), {kReverse, keeps_left ? 150.0 : -150.0});
  std::erase_if(pointers, [&](const Pointer& pointer) { return (arrows & only(pointer.arrow)) == 0; });
  return pointers;
}

// From left to right. Arrows are not painted for driveways.
std::vector<const Crossing::Branch*> roads_ahead(const Crossing& crossing) {
  std::vector<const Crossing::Branch*> roads;
  for (const Crossing::Branch& branch : crossing.branches) {
    if (&branch == &crossing.out() ? !crossing.turns_round() : crossing.is_other(branch) && branch.is_exit)
      roads.push_back(&branch);
  }
  std::ranges::stable_sort(roads, {}, &Crossing::Branch::angle);
  return roads;
}

}  // namespace

ArrowMatch match_arrows(const Crossing& crossing, Arrows arrows, bool keeps_left) {
  const std::vector<Pointer> pointers = pointers_of(arrows, keeps_left);
  const std::vector<const Crossing::Branch*> roads = roads_ahead(crossing);
  const auto apart = [](const Pointer& pointer, const Crossing::Branch* road) {
    return std::abs(pointer.angle - road->angle);
  };

  // An edit distance: `best[i]` aligns the arrows so far with the first `i` roads.
  struct Alignment {
    double cost;
    ArrowMatch match;
  };
  std::vector<Alignment> best(roads.size() + 1);
  for (std::size_t i = 0; i < best.size(); ++i) best[i].cost = static_cast<double>(i) * kRoadWithoutArrow;
  for (const Pointer& pointer : pointers) {
    const std::vector<Alignment> before = best;
    for (std::size_t i = 0; i < best.size(); ++i) {
      best[i].cost += kArrowWithoutRoad;
      best[i].match.without_road |= only(pointer.arrow);
      if (i == 0) continue;
      Alignment paired = {before[i - 1].cost + apart(pointer, roads[i - 1]), before[i - 1].match};
      if (roads[i - 1] == &crossing.out()) paired.match.taken = only(pointer.arrow);
      const Alignment skipped = {best[i - 1].cost + kRoadWithoutArrow, best[i - 1].match};
      best[i] = std::ranges::min({best[i], paired, skipped}, {}, &Alignment::cost);
    }
  }

  ArrowMatch match = best.back().match;
  for (const Pointer& pointer : pointers) {
    if ((match.without_road & only(pointer.arrow)) == 0 || pointer.arrow == Arrow::kReverse || roads.empty()) continue;
    const auto* const nearest = std::ranges::min(roads, {}, [&](const auto* road) { return apart(pointer, road); });
    const bool turns_alike = pointer.angle * nearest->angle > 0 && std::abs(nearest->angle) > kSharedRoad / 2;
    if (!turns_alike || apart(pointer, nearest) > kSharedRoad) continue;
    match.without_road ^= only(pointer.arrow);
    if (nearest == &crossing.out()) match.taken |= only(pointer.arrow);
  }
  return match;
}

}  // namespace waymark
