#include "preprocess/learning/speed_model.h"

#include <algorithm>
#include <functional>

namespace waymark {
namespace {

// Each prior counts as so many seconds of driving at just what the wider sets lead one to expect.
constexpr double kDayPartPriorS = 2000;
constexpr double kKindPriorS = 1000;
constexpr double kDistrictPriorS = 400;
constexpr double kQuarterPriorS = 200;
constexpr double kWayPriorS = 60;
constexpr double kArcPriorS = 25;
constexpr double kHourPriorS = 4000;
constexpr double kGroupHourPriorS = 8000;
constexpr double kWeekdayPriorS = 40'000;

constexpr double kDistrictM = 2500;
constexpr double kQuarterM = 600;
constexpr double kWeightOfNextHour = 0.3;
constexpr int kRounds = 3;

// What was seen, against what was expected.
struct Evidence {
  double taken = 0;
  double expected = 0;

  void add(Evidence other, double weight = 1) {
    taken += weight * other.taken;
    expected += weight * other.expected;
  }

  double ratio(double prior_s) const {
    return (taken + prior_s * kTicksPerSecond) / (expected + prior_s * kTicksPerSecond);
  }
};

// Arcs with one key share a factor.
struct Level {
  std::function<std::uint64_t(ArcId)> key_of;
  double prior_s;
  std::unordered_map<std::uint64_t, Evidence> evidence{};

  double factor(ArcId arc) const {
    const auto found = evidence.find(key_of(arc));
    return found != evidence.end() ? found->second.ratio(prior_s) : 1;
  }
};

class Estimator {
 public:
  Estimator(const ProfileData& profile, const Totals& totals)
      : profile_(profile), network_(profile.network()), totals_(totals) {
    for (const auto& [arc, parts] : totals.arcs) seen_.push_back({arc, &parts});
    std::ranges::sort(seen_, {}, &Seen::arc);
    levels_ = {{[this](ArcId arc) { return SpeedModel::kind_of(network_.arcs[arc]); }, kKindPriorS},
               {[this](ArcId arc) { return cell_of(arc, kDistrictM); }, kDistrictPriorS},
               {[this](ArcId arc) { return cell_of(arc, kQuarterM); }, kQuarterPriorS},
               {[&profile](ArcId arc) {
                  return 2 * static_cast<std::uint64_t>(profile.shapes().way_id(segment_of(arc))) +
                         (is_forward(arc) ? 1 : 0);
                },
                kWayPriorS},
               {[](ArcId arc) { return index(arc); }, kArcPriorS}};
  }

  // Busy roads are also driven at other times than quiet ones, so the two kinds of figure are fitted in turn.
  SpeedModel run() && {
    for (int round = 0; round < kRounds; ++round) {
      fit_day_parts();
      fit_roads();
    }
    SpeedModel model = {.of_arc = IdArray<ArcId, float>(network_.arcs.size(), 1)};
    for (std::size_t kind = 0; kind < SpeedModel::kKinds; ++kind)
      model.of_kind[kind] = levels_.front().evidence[kind].ratio(kKindPriorS);
    for (const ArcId arc : network_.arcs.ids()) {
      for (const Level& level : std::span(levels_).subspan(1))
        model.of_arc[arc] *= static_cast<float>(level.factor(arc));
    }
    fit_hours(model);
    return model;
  }

 private:
  struct Seen {
    ArcId arc;
    const std::array<Tally, kDayParts>* parts;
    double slowness = 1;
  };

  RoadGroup group_at(ArcId arc) const { return group_of(network_.arcs[arc].road_class); }

  // A motorway says little of the streets beside it.
  std::uint64_t cell_of(ArcId arc, double side_m) const {
    const Coordinate place = profile_.shapes().start_of(arc).degrees();
    const double row = std::floor((place.lat + 90) * kMetresPerDegree / side_m);
    const double east_scale = std::cos((row * side_m / kMetresPerDegree - 90) * kRadiansPerDegree);
    const auto column =
        static_cast<std::uint64_t>((place.lon + 180) * std::abs(east_scale) * kMetresPerDegree / side_m);
    return static_cast<std::uint64_t>(row) << 32U | column << 1U | (group_at(arc) == kFastRoads ? 1U : 0U);
  }

  void fit_day_parts() {
    std::array<std::array<Evidence, kDayParts>, kRoadGroups> cells{};
    std::array<Evidence, kRoadGroups> groups{};
    Evidence all;
    for (const auto& [arc, parts, slowness] : seen_) {
      for (std::size_t part = 0; part < kDayParts; ++part) {
        const Evidence own = {static_cast<double>((*parts)[part].taken),
                              static_cast<double>((*parts)[part].usual) * slowness};
        for (Evidence* sum : {&cells[group_at(arc)][part], &groups[group_at(arc)], &all}) sum->add(own);
      }
    }
    const auto beyond = [](Evidence seen, double expected_ratio, double prior_s) {
      return expected_ratio * Evidence{seen.taken, seen.expected * expected_ratio}.ratio(prior_s);
    };
    std::array<double, kRoadGroups> of_group{};
    for (std::size_t group = 0; group < kRoadGroups; ++group)
      of_group[group] = beyond(groups[group], all.ratio(1), kKindPriorS);
    for (std::size_t part = 0; part < kDayParts; ++part) {
      Evidence together;
      for (std::size_t group = 0; group < kRoadGroups; ++group)
        together.add({cells[group][part].taken, cells[group][part].expected * of_group[group]});
      for (std::size_t group = 0; group < kRoadGroups; ++group)
        of_part_[group][part] =
            beyond(cells[group][part], of_group[group] * together.ratio(kDayPartPriorS), kDayPartPriorS);
    }
  }

  void fit_roads() {
    for (Seen& seen : seen_) seen.slowness = 1;
    for (Level& level : levels_) {
      level.evidence.clear();
      for (const auto& [arc, parts, slowness] : seen_) {
        Evidence& sum = level.evidence[level.key_of(arc)];
        for (std::size_t part = 0; part < kDayParts; ++part)
          sum.add({static_cast<double>((*parts)[part].taken),
                   static_cast<double>((*parts)[part].usual) * of_part_[group_at(arc)][part] * slowness});
      }
      for (Seen& seen : seen_) seen.slowness *= level.factor(seen.arc);
    }
  }

  using HourEvidence = std::array<std::array<Evidence, kHoursOfWeek>, kRoadGroups>;

  // Of each hour against its part of the week.
  HourEvidence hour_evidence() const {
    HourEvidence hours{};
    for (std::size_t group = 0; group < kRoadGroups; ++group) {
      const auto raw = [&](std::size_t hour) {
        return Evidence{static_cast<double>(totals_.hours[group][hour].taken),
                        static_cast<double>(totals_.hours[group][hour].usual)};
      };
      std::array<Evidence, kDayParts> parts{};
      for (std::size_t hour = 0; hour < kHoursOfWeek; ++hour) parts[day_part_of(hour)].add(raw(hour));
      for (std::size_t hour = 0; hour < kHoursOfWeek; ++hour)
        hours[group][hour] = {raw(hour).taken, raw(hour).expected * parts[day_part_of(hour)].ratio(1)};
    }
    return hours;
  }

  // An hour borrows from the same one on like days, and from those next to it.
  void fit_hours(SpeedModel& model) const {
    const HourEvidence hours = hour_evidence();
    for (std::size_t hour = 0; hour < kHoursOfWeek; ++hour) {
      Evidence around;
      Evidence that_day;
      std::array<Evidence, kRoadGroups> like_days{};
      for (std::size_t other = 0; other < kHoursOfWeek; ++other) {
        const std::size_t apart = (other + 24 - hour % 24) % 24;
        if (is_weekend(other) != is_weekend(hour) || day_part_of(other) != day_part_of(hour) ||
            (apart > 1 && apart < 23))
          continue;
        for (std::size_t group = 0; group < kRoadGroups; ++group) {
          around.add(hours[group][other], apart == 0 ? 1 : kWeightOfNextHour);
          like_days[group].add(hours[group][other], apart == 0 ? 1 : 0);
          that_day.add(hours[group][other], other == hour ? 1 : 0);
        }
      }
      const double shape = around.ratio(kHourPriorS);
      for (std::size_t group = 0; group < kRoadGroups; ++group) {
        const double of_group =
            shape * Evidence{like_days[group].taken, like_days[group].expected * shape}.ratio(kGroupHourPriorS);
        model.of_hour[group][hour] = of_part_[group][day_part_of(hour)] * of_group *
                                     Evidence{that_day.taken, that_day.expected * of_group}.ratio(kWeekdayPriorS);
      }
    }
  }

  const ProfileData& profile_;
  const Network& network_;
  const Totals& totals_;
  std::vector<Seen> seen_;
  std::vector<Level> levels_;  // The widest first.
  std::array<std::array<double, kDayParts>, kRoadGroups> of_part_{};
};

}  // namespace

SpeedModel estimate_speeds(const ProfileData& profile, const Totals& totals) {
  return Estimator(profile, totals).run();
}

}  // namespace waymark
