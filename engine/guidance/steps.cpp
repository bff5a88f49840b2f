#include "engine/guidance/steps.h"

#include <algorithm>

#include "engine/guidance/cues.h"
#include "engine/guidance/lane_advice.h"

namespace waymark {
namespace {

// Between these, a point is beside the road rather than on it or somewhere else.
constexpr double kLeastBesideM = 5;
constexpr double kMostBesideM = 300;
// Within so many degrees of straight ahead or behind, it is on neither side.
constexpr double kInLine = 30;

constexpr std::size_t kRoadsInSummary = 2;

class StepWriter {
 public:
  StepWriter(const Weighting& weighting, const Roadside& roadside, std::string_view mode, const LegPath& leg_path,
             const Snap& start, const Snap& end)
      : weighting_(weighting),
        network_(weighting.network()),
        shapes_(roadside.shapes),
        mode_(mode),
        start_(start),
        end_(end) {
    Cost unplaced{};
    for (const Traversal& traversal : leg_path.traversals) {
      unplaced = unplaced + traversal.turn;
      if (traversal.from == traversal.to) continue;
      traversals_.push_back(traversal);
      traversals_.back().turn = std::exchange(unplaced, {});
      cut_last_traversal(roadside.side_roads.along(shapes_, segment_of(traversal.arc)));
    }
    last_turn_ = unplaced;
    if (traversals_.empty()) {
      const bool forward = leg_path.traversals.empty() ? start.forward : is_forward(leg_path.traversals.front().arc);
      const ArcId arc = forward ? forward_arc(start.segment) : backward_arc(start.segment);
      const std::int32_t offset = forward ? start.offset : network_.length(arc) - start.offset;
      traversals_.push_back({arc, offset, offset});
    }
    for (std::size_t i = 1; i < traversals_.size(); ++i)
      crossings_.push_back(cross(weighting, roadside, traversals_[i - 1], traversals_[i]));
    cues_ = find_cues(traversals_, crossings_, network_, shapes_);
    lanes_ = advise_lanes(traversals_, crossings_, cues_, network_, roadside.markings);
    cues_.insert(cues_.begin(), {0, 0, {ManeuverType::kDepart, {}}});
  }

  std::vector<Step> write(const PartCosts& costs) const {
    std::vector<Step> steps;
    steps.reserve(cues_.size() + 1);
    for (std::size_t i = 0; i < cues_.size(); ++i)
      steps.push_back(step_for(cues_[i], i + 1 < cues_.size() ? cues_[i + 1].traversal : traversals_.size(), costs));
    steps.push_back(arrival());
    return steps;
  }

 private:
  // So that a crossing lies at each side road, though the network has no junction there.
  void cut_last_traversal(std::span<const SideRoad> side_roads) {
    const ArcId arc = traversals_.back().arc;
    for (std::size_t i = 0; i < side_roads.size(); ++i) {
      const std::int32_t offset = side_roads[is_forward(arc) ? i : side_roads.size() - 1 - i].offset_on(shapes_, arc);
      if (offset <= traversals_.back().from || offset >= traversals_.back().to) continue;
      const std::int32_t end = std::exchange(traversals_.back().to, offset);
      traversals_.push_back({arc, offset, end});
    }
  }

  static std::optional<Modifier> side_of(const Snap& stop, double heading) {
    if (stop.distance_m < kLeastBesideM || stop.distance_m > kMostBesideM) return std::nullopt;
    const double angle = turn_degrees(heading, bearing_degrees(stop.location, stop.wanted));
    if (std::abs(angle) < kInLine || std::abs(angle) > 180 - kInLine) return std::nullopt;
    return angle > 0 ? Modifier::kRight : Modifier::kLeft;
  }

  std::string_view mode_on(ArcId arc) const {
    if (network_.arcs[arc].has(Arc::kFerry)) return "ferry";
    return network_.arcs[arc].has(Arc::kPushed) ? "pushing bike" : mode_;
  }

  Intersection intersection_at(std::size_t crossing) const {
    Intersection intersection = crossings_[crossing].described(weighting_);
    if (const auto lanes = lanes_.find(crossing); lanes != lanes_.end()) intersection.lanes = lanes->second;
    return intersection;
  }

  Step named_after(ArcId arc) const {
    const Label label = shapes_.label(arc);
    return {.name = std::string(label.name),
            .ref = std::string(label.ref),
            .destinations = std::string(label.destinations),
            .exits = std::string(label.exits),
            .mode = std::string(mode_on(arc)),
            .drives_on_left = network_.arcs[arc].has(Arc::kLeftHand)};
  }

  // A turn counts for the step that it begins.
  Step step_for(const Cue& cue, std::size_t end, const PartCosts& costs) const {
    const auto traversals = std::span(traversals_).subspan(cue.traversal, end - cue.traversal);
    Step step = named_after(traversals_[cue.named].arc);
    step.rotary_name = cue.rotary_name;
    if (cue.traversal == 0) {
      const double heading = heading_from(shapes_, traversals[0].arc, traversals[0].from);
      step.maneuver = {ManeuverType::kDepart, side_of(start_, heading), start_.location, 0, whole_degrees(heading)};
      step.intersections.push_back({start_.location,
                                    {{whole_degrees(heading), true}},
                                    std::nullopt,
                                    0,
                                    kinds_of(weighting_, traversals[0].arc)});
    } else {
      const Crossing& crossing = crossings_[cue.traversal - 1];
      step.maneuver = {cue.instruction.type,
                       cue.instruction.modifier,
                       crossing.location,
                       whole_degrees(crossing.heading),
                       whole_degrees(crossing.out().bearing),
                       cue.exit};
      step.intersections.push_back(intersection_at(cue.traversal - 1));
      const bool leaves =
          crossing.out().is_link || (cue.instruction.type == ManeuverType::kFork &&
                                     !is_same_road(shapes_.label(crossing.in), shapes_.label(crossing.out().arc)));
      if (step.exits.empty() && leaves) step.exits = crossing.exit_number;
    }
    for (std::size_t i = cue.traversal; i + 1 < end; ++i) {
      const Crossing& passed = crossings_[i];
      if (passed.branches.size() > 2 || weighting_.kinds(passed.in) != weighting_.kinds(passed.out().arc))
        step.intersections.push_back(intersection_at(i));
    }

    Total cost;
    for (const Traversal& traversal : traversals) cost.add(costs(traversal));
    if (end == traversals_.size()) cost.add(last_turn_);
    step.duration_s = to_seconds(cost.duration);
    step.distance_m = to_metres(cost.distance);
    step.weight = cost.reported_weight(network_);

    step.geometry = {step.maneuver.location};
    append_points(shapes_, traversals, step.geometry);
    if (step.geometry.size() == 1) step.geometry.emplace_back();
    if (end == traversals_.size()) step.geometry.back() = end_.location;
    return step;
  }

  Step arrival() const {
    const Traversal& last = traversals_.back();
    const double heading = heading_at(shapes_, last.arc, last.to);
    Step step = named_after(last.arc);
    step.maneuver = {ManeuverType::kArrive, side_of(end_, heading), end_.location, whole_degrees(heading), 0};
    step.geometry = {end_.location, end_.location};
    step.intersections = {{end_.location, {{whole_degrees(heading + 180), true}}, 0}};
    return step;
  }

  const Weighting& weighting_;
  const Network& network_;
  const Shapes& shapes_;
  std::string_view mode_;
  const Snap& start_;
  const Snap& end_;
  std::vector<Traversal> traversals_;  // Without the empty ones, unless the vehicle does not move at all.
  Cost last_turn_{};                   // Onto an empty one at the end.
  std::vector<Crossing> crossings_;
  std::vector<Cue> cues_;
  LanesByCrossing lanes_;
};

}  // namespace

std::vector<Step> steps_of(const Weighting& weighting, const Roadside& roadside, std::string_view mode,
                           const LegPath& leg_path, const Snap& start, const Snap& end, const PartCosts& costs) {
  return StepWriter(weighting, roadside, mode, leg_path, start, end).write(costs);
}

std::string summary_of(std::span<const Step> steps) {
  std::vector<std::pair<std::string_view, double>> roads;
  for (const Step& step : steps) {
    const std::string_view name = step.name.empty() ? step.ref : step.name;
    if (name.empty()) continue;
    const auto known = std::ranges::find(roads, name, &decltype(roads)::value_type::first);
    (known != roads.end() ? *known : roads.emplace_back(name, 0)).second += step.distance_m;
  }
  while (roads.size() > kRoadsInSummary)
    roads.erase(std::ranges::min_element(roads, {}, &decltype(roads)::value_type::second));
  std::string summary;
  for (const auto& [name, metres] : roads) summary.append(summary.empty() ? "" : ", ").append(name);
  return summary;
}

}  // namespace waymark
