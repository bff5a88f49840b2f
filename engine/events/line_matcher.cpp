#include "engine/events/line_matcher.h"

#include <algorithm>
#include <map>
#include <queue>

#include "engine/snap/road_index.h"

// A hidden Markov model over places along the line. Headings and the need for a path between consecutive places keep
// it off the bridges and side streets that only cross the line.
namespace waymark {
namespace {

constexpr double kSampleEveryM = 10;
constexpr double kHeadingOverM = 4;  // To either side.
constexpr double kWidestAngle = 50;
constexpr std::size_t kMostCandidates = 12;
constexpr std::size_t kMostSkipped = 3;  // Samples in a row, as where the line cuts across a roundabout.

// Each of these costs 1.
constexpr double kUsualOffsetM = 5;
constexpr double kUsualAngle = 30;
constexpr double kUsualDetourM = 2;

constexpr double kCostAgainstTraffic = 6;
constexpr double kCostOfReversing = 10;
constexpr double kCostOfSkipping = 25;

// The roads found may be so much longer than the line, or shorter. A diagonal across a street grid is not.
constexpr double kLengthFactor = 1.3;

struct Sample {
  Coordinate place;
  std::optional<double> heading;
  double along_m;
};

std::vector<Sample> samples_of(std::span<const Coordinate> line) {
  std::vector<double> along = {0};
  for (std::size_t i = 1; i < line.size(); ++i) along.push_back(along.back() + great_circle_m(line[i - 1], line[i]));
  const auto place_at = [&](double metres) {
    const auto end =
        static_cast<std::size_t>(std::lower_bound(along.begin() + 1, along.end() - 1, metres) - along.begin());
    const double length = along[end] - along[end - 1];
    return between(line[end - 1], line[end], length > 0 ? std::clamp((metres - along[end - 1]) / length, 0.0, 1.0) : 0);
  };
  const auto steps = std::max<std::size_t>(1, static_cast<std::size_t>(std::ceil(along.back() / kSampleEveryM)));
  std::vector<Sample> samples;
  for (std::size_t i = 0; i <= steps; ++i) {
    const double metres = along.back() * static_cast<double>(i) / static_cast<double>(steps);
    samples.push_back({place_at(metres),
                       bearing_degrees(place_at(metres - kHeadingOverM), place_at(metres + kHeadingOverM)), metres});
  }
  return samples;
}

// The shortest ways from a junction along any roads, up to a length in decimetres.
class Surroundings {
 public:
  Surroundings(const Network& network, JunctionId start, std::int32_t most) : network_(network) {
    using Entry = std::tuple<std::int32_t, JunctionId, ArcId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (queue.emplace(0, start, kNone<ArcId>); !queue.empty();) {
      const auto [length, junction, arc] = queue.top();
      queue.pop();
      if (!reached_.try_emplace(junction, length, arc).second) continue;
      for (const ArcId exit : network.exits[junction]) {
        if (network.length(exit) <= most - length)
          queue.emplace(length + network.length(exit), network.arcs[exit].to, exit);
      }
    }
  }

  std::optional<std::int32_t> length_to(JunctionId junction) const {
    const auto found = reached_.find(junction);
    return found != reached_.end() ? std::optional(found->second.first) : std::nullopt;
  }

  std::vector<ArcId> arcs_to(JunctionId junction) const {
    std::vector<ArcId> arcs;
    for (ArcId arc{}; (arc = reached_.at(junction).second) != kNone<ArcId>; junction = network_.from(arc))
      arcs.push_back(arc);
    std::ranges::reverse(arcs);
    return arcs;
  }

 private:
  const Network& network_;
  std::map<JunctionId, std::pair<std::int32_t, ArcId>> reached_;
};

class LineMatcher {
 public:
  LineMatcher(const ProfileData& profile, const LineRules& rules)
      : profile_(profile), network_(profile.network()), rules_(rules) {}

  LineMatch run(std::span<const Coordinate> line) && {
    if (line.size() == 1) return match_point(line.front());
    const std::vector<Sample> samples = samples_of(line);
    overshoot_m_ = line.front() == line.back() ? 0 : std::min(rules_.overshoot_m, samples.back().along_m / 4);
    std::size_t skipped = 0;
    for (const Sample& sample : samples) {
      Column column = {sample.along_m, candidates_for(sample)};
      if (!chain_.empty() && skipped > kMostSkipped) end_chain();
      if (!chain_.empty()) link(chain_.back(), column);
      const bool is_end = &sample == &samples.back();
      if (!column.candidates.empty()) {
        skipped = 0;
        chain_.push_back(std::move(column));
      } else if (++skipped > kMostSkipped || chain_.empty() || is_end) {
        lose(sample.place, kSampleEveryM);
      } else {
        match_.cost += kCostOfSkipping;
      }
    }
    end_chain();
    double found_m = 0;
    for (const Traversal& part : match_.parts) found_m += to_metres(part.to - part.from);
    const auto [shorter, longer] = std::minmax(found_m, samples.back().along_m);
    if (found_m == 0 || longer > kLengthFactor * shorter + rules_.tolerance_m)
      lose(samples[samples.size() / 2].place, longer - shorter);
    return std::move(match_);
  }

 private:
  struct Candidate {
    ArcId arc;
    std::int32_t offset;
    double cost;             // Its own at first, and then that of the best chain up to it.
    std::size_t before = 0;  // In the column before.
  };

  struct Column {
    double along_m;
    std::vector<Candidate> candidates;
  };

  void lose(Coordinate place, double metres) {
    if (!match_.lost) match_.lost = place;
    match_.lost_m += metres;
  }

  LineMatch match_point(Coordinate place) const {
    const std::vector<Candidate> candidates = candidates_for({place, std::nullopt, 0});
    if (candidates.empty()) return {.lost = place};
    const Candidate& best = candidates.front();
    return {.parts = {{best.arc, std::max(0, best.offset - 1), std::min(best.offset + 1, network_.length(best.arc))}},
            .cost = best.cost};
  }

  void add_candidate(const Sample& sample, ArcId arc, std::int32_t offset, double metres, double heading,
                     std::vector<Candidate>& found) const {
    const double angle = sample.heading ? turn_degrees(*sample.heading, heading) : 0;
    // Beyond its end, a known way must not draw the line away from the part that was split off it.
    const bool is_beside = offset > 0 && offset < network_.length(arc);
    if (!is_beside || !std::ranges::binary_search(rules_.known_ways, profile_.shapes().way_id(segment_of(arc))))
      metres += rules_.stranger_m;
    if (metres > rules_.tolerance_m || (rules_.needs_direction && !network_.arcs[arc].is_open())) return;
    const double doubt_m = is_path(network_.arcs[arc].road_class) ? rules_.path_doubt_m : rules_.road_doubt_m;
    if (std::abs(angle) > kWidestAngle || std::isinf(doubt_m)) return;
    const double cost = std::pow((metres + doubt_m) / kUsualOffsetM, 2) + std::pow(angle / kUsualAngle, 2) +
                        (rules_.has_direction && !network_.arcs[arc].is_open() ? kCostAgainstTraffic : 0);
    const auto known = std::ranges::find(found, arc, &Candidate::arc);
    if (known == found.end()) return found.push_back({arc, offset, cost});
    if (cost < known->cost) *known = {arc, offset, cost};
  }

  // The best place on each arc near the sample that runs its way.
  std::vector<Candidate> candidates_for(const Sample& sample) const {
    std::vector<Candidate> found;
    const Plane plane(sample.place);
    const auto [south_west, north_east] = box_around(sample.place, rules_.tolerance_m);
    profile_.road_index().for_each_part_near(south_west, north_east, [&](const RoadIndex::Part& part) {
      const auto offsets = profile_.shapes().offsets_of(part.segment);
      for (std::size_t i = 1; i < part.points.size(); ++i) {
        const Plane::Foot foot = plane.foot_on(part.points[i - 1].degrees(), part.points[i].degrees());
        if (foot.metres() > rules_.tolerance_m) continue;
        const auto offset = static_cast<std::int32_t>(
            std::lround(std::lerp(offsets[part.first_piece + i - 1], offsets[part.first_piece + i], foot.share)));
        const double heading = bearing_degrees(part.points[i - 1].degrees(), part.points[i].degrees());
        add_candidate(sample, forward_arc(part.segment), offset, foot.metres(), heading, found);
        add_candidate(sample, backward_arc(part.segment), offsets.back() - offset, foot.metres(),
                      std::fmod(heading + 180, 360), found);
      }
    });
    std::ranges::stable_sort(found, {}, &Candidate::cost);
    found.resize(std::min(found.size(), kMostCandidates));
    return found;
  }

  Surroundings beyond(const Candidate& from, double step_m) const {
    const auto most = static_cast<std::int32_t>((2 * step_m + rules_.tolerance_m) * kTicksPerMetre);
    return {network_, network_.arcs[from.arc].to, most - (network_.length(from.arc) - from.offset)};
  }

  // Infinite if no way leads there.
  double cost_between(const Candidate& from, const Candidate& to, double step_m, const Surroundings& ahead) const {
    double metres = INFINITY;
    if (to.arc == opposite(from.arc)) {
      metres = to_metres(std::abs(network_.length(to.arc) - to.offset - from.offset));
    } else if (to.arc == from.arc && !passes_start(from, to)) {
      metres = to_metres(to.offset - from.offset);
    } else if (const auto length = ahead.length_to(network_.from(to.arc))) {
      metres = to_metres(std::int64_t{network_.length(from.arc)} - from.offset + *length + to.offset);
    }
    if (std::abs(metres - step_m) > step_m + 2 * rules_.tolerance_m) return INFINITY;
    return std::abs(metres - step_m) / kUsualDetourM + (to.arc == opposite(from.arc) ? kCostOfReversing : 0);
  }

  // On a ring of one arc.
  bool passes_start(const Candidate& from, const Candidate& to) const {
    return to_metres(from.offset - to.offset) > rules_.tolerance_m;
  }

  // Drops the candidates that no chain reaches.
  void link(const Column& before, Column& column) const {
    const double step_m = column.along_m - before.along_m;
    std::vector<double> best(column.candidates.size(), INFINITY);
    for (std::size_t i = 0; i < before.candidates.size() && !best.empty(); ++i) {
      const Surroundings ahead = beyond(before.candidates[i], step_m);
      for (std::size_t k = 0; k < best.size(); ++k) {
        const double cost =
            before.candidates[i].cost + cost_between(before.candidates[i], column.candidates[k], step_m, ahead);
        if (cost < best[k]) std::tie(best[k], column.candidates[k].before) = std::pair(cost, i);
      }
    }
    for (std::size_t k = 0; k < best.size(); ++k) column.candidates[k].cost += best[k];
    std::erase_if(column.candidates, [](const Candidate& candidate) { return std::isinf(candidate.cost); });
  }

  void add_parts(const Candidate& from, const Candidate& to, double step_m, std::vector<Traversal>& parts) const {
    const auto add = [&](ArcId arc, std::int32_t start, std::int32_t end) {
      if (start >= end) return;
      if (parts.empty() || parts.back().arc != arc || start > parts.back().to || end <= parts.back().from)
        return parts.push_back({arc, start, end});
      parts.back().to = std::max(parts.back().to, end);
    };
    if (to.arc == opposite(from.arc)) return add(from.arc, from.offset, network_.length(to.arc) - to.offset);
    if (to.arc == from.arc && !passes_start(from, to)) return add(to.arc, from.offset, to.offset);
    add(from.arc, from.offset, network_.length(from.arc));
    for (const ArcId arc : beyond(from, step_m).arcs_to(network_.from(to.arc))) add(arc, 0, network_.length(arc));
    add(to.arc, 0, to.offset);
  }

  void end_chain() {
    if (chain_.empty()) return;
    std::vector<const Candidate*> chosen(chain_.size());
    chosen.back() = &*std::ranges::min_element(chain_.back().candidates, {}, &Candidate::cost);
    for (std::size_t i = chain_.size() - 1; i > 0; --i) chosen[i - 1] = &chain_[i - 1].candidates[chosen[i]->before];
    std::vector<Traversal> parts;
    for (std::size_t i = 1; i < chain_.size(); ++i)
      add_parts(*chosen[i - 1], *chosen[i], chain_[i].along_m - chain_[i - 1].along_m, parts);
    const auto overshoots = [&](const Traversal& part) {
      return parts.size() > 1 && part.to - part.from < network_.length(part.arc) &&
             to_metres(part.to - part.from) < overshoot_m_;
    };
    if (!parts.empty() && overshoots(parts.back())) parts.pop_back();
    if (!parts.empty() && overshoots(parts.front())) parts.erase(parts.begin());
    match_.parts.insert(match_.parts.end(), parts.begin(), parts.end());
    match_.cost += chosen.back()->cost;
    chain_.clear();
  }

  const ProfileData& profile_;
  const Network& network_;
  const LineRules& rules_;
  double overshoot_m_ = 0;
  std::vector<Column> chain_;
  LineMatch match_;
};

}  // namespace

bool is_path(RoadClass road_class) {
  return road_class >= road_class_of("cycleway") && road_class != road_class_of("other");
}

LineMatch match_line(const ProfileData& profile, std::span<const Coordinate> line, const LineRules& rules) {
  return LineMatcher(profile, rules).run(line);
}

}  // namespace waymark
