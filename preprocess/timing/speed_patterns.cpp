#include "preprocess/timing/speed_patterns.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

namespace waymark {
namespace {

using Week = std::vector<double>;  // Km/h in each slot.

// Numbers distinct lists of shares, in the order in which they first come.
class ShareLists {
 public:
  std::uint32_t id_of(const std::u16string& shares) {
    const auto [entry, added] = ids_.try_emplace(shares, checked_count(ids_.size(), "speed patterns"));
    if (added) all_.push_back(&entry->first);
    return entry->second;
  }

  const std::vector<const std::u16string*>& all() const { return all_; }

 private:
  std::unordered_map<std::u16string, std::uint32_t> ids_;
  std::vector<const std::u16string*> all_;
};

class PatternFinder {
  using Kind = SpeedsFile::Place::Kind;

 public:
  PatternFinder(const SpeedsFile& file, const Profile& profile, const MapRules& rules, const Segments& segments,
                std::vector<bool>& is_used)
      : file_(file), profile_(profile), rules_(rules), segments_(segments), is_used_(is_used) {
    for (const std::vector<float>& week : file.weeks) slots_ = std::max(slots_, week.size());
  }

  TypicalSpeeds run() && {
    TypicalSpeeds speeds;
    for (const ArcId arc : segments_.network.arcs.ids()) {
      const Arc& road = segments_.network.arcs[arc];
      const bool has_speeds = road.is_open() && !road.has(Arc::kFerry) && find_week(arc);
      speeds.on_arcs.own().push_back(has_speeds ? with_pattern(arc) : TypicalSpeeds::OnArc{});
    }
    if (patterns_.all().empty()) return {};
    lay_out_rows(speeds);
    return speeds;
  }

 private:
  // Tells whether any row applies.
  bool apply(SpeedsFile::Place place, Week& week) {
    bool applies = false;
    for (const SpeedsFile::Row& row : file_.rows_for(place)) {
      if (row.profile == 0 ? profile_.mode != "driving" : file_.profiles[row.profile] != profile_.name) continue;
      applies = is_used_[static_cast<std::size_t>(&row - file_.rows.data())] = true;
      const std::vector<float>& values = file_.weeks[row.week];
      const std::size_t step = slots_ / values.size();
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] == 0) continue;
        for (double& kmh : std::span(week).subspan(i * step, step))
          kmh = (row.is_factor ? kmh : 1) * row.scale * values[i];
      }
    }
    return applies;
  }

  // Leaves in `week_` the speeds over the whole arc, and tells whether any row applies to it.
  bool find_week(ArcId arc) {
    const SegmentId segment = segment_of(arc);
    const std::size_t direction = is_forward(arc) ? 0 : 1;
    const WayRules& way = rules_.ways[segments_.way_of[segment]];
    const auto [entry, is_new] = by_class_.try_emplace({way.road_class, way.is_link, way.speed_kmh[direction]});
    auto& [of_class, class_has_rows] = entry->second;
    if (is_new) {
      of_class.assign(slots_, way.speed_kmh[direction]);
      class_has_rows = apply({}, of_class);
      class_has_rows |= apply({Kind::kClass, index(way.road_class)}, of_class);
      class_has_rows |= way.is_link && apply({Kind::kLinksOfClass, index(way.road_class)}, of_class);
    }
    week_ = of_class;
    const bool way_has_rows =
        apply({Kind::kWay, segments_.shapes.way_id(segment), static_cast<std::int64_t>(direction)}, week_);
    return apply_node_pairs(arc) || way_has_rows || class_has_rows;
  }

  // The times of the pieces add up.
  bool apply_node_pairs(ArcId arc) {
    const ArcPoints points(segments_.shapes, arc);
    const auto pair_at = [&](std::size_t i) {
      const auto& nodes = segments_.osm_ids->nodes;
      return SpeedsFile::Place{Kind::kNodePair, nodes[points.point(i - 1)], nodes[points.point(i)]};
    };
    const double length = segments_.network.length(arc);
    double length_without_rows = length;
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (file_.rows_for(pair_at(i)).empty()) continue;
      piece_ = week_;
      if (!apply(pair_at(i), piece_)) continue;
      if (length_without_rows == length) times_.assign(slots_, 0);
      const double piece_length = points.offset(i) - points.offset(i - 1);
      length_without_rows -= piece_length;
      for (std::size_t slot = 0; slot < slots_; ++slot) times_[slot] += piece_length / piece_[slot];
    }
    if (length_without_rows == length) return false;
    for (std::size_t slot = 0; slot < slots_; ++slot)
      week_[slot] = length / (times_[slot] + length_without_rows / week_[slot]);
    return true;
  }

  TypicalSpeeds::OnArc with_pattern(ArcId arc) {
    const auto centi_kmh = [](double kmh) {
      return static_cast<CentiKmh>(std::clamp<double>(std::round(100 * kmh), 1, UINT16_MAX));
    };
    const double best = std::ranges::max(week_);
    shares_.resize(slots_);
    std::ranges::transform(week_, shares_.begin(), [scale = TypicalSpeeds::kFullShare / best](double kmh) {
      return static_cast<char16_t>(std::max(1L, std::lrint(kmh * scale)));
    });
    const auto& class_limits = segments_.speed_limits.kmh;
    const double class_limit = class_limits.empty() || class_limits[arc] == 0 ? HUGE_VAL : class_limits[arc];
    return {patterns_.id_of(shares_), centi_kmh(best), centi_kmh(std::min(class_limit, profile_.top_speed_kmh))};
  }

  void lay_out_rows(TypicalSpeeds& speeds) const {
    speeds.pattern_count = static_cast<std::uint32_t>(patterns_.all().size());
    ShareLists rows;
    std::u16string row(speeds.pattern_count, 0);
    for (std::size_t slot = 0; slot < slots_; ++slot) {
      std::ranges::transform(patterns_.all(), row.begin(),
                             [&](const std::u16string* pattern) { return (*pattern)[slot]; });
      speeds.rows.insert(speeds.rows.end(), TypicalSpeeds::kSlots / slots_,
                         id_at<TypicalSpeeds::RowId>(rows.id_of(row)));
    }
    for (const std::u16string* each : rows.all()) speeds.shares.insert(speeds.shares.end(), each->begin(), each->end());
  }

  const SpeedsFile& file_;
  const Profile& profile_;
  const MapRules& rules_;
  const Segments& segments_;
  std::vector<bool>& is_used_;
  std::size_t slots_ = 1;  // Of the file's finest week.
  std::map<std::tuple<RoadClass, bool, float>, std::pair<Week, bool>> by_class_;
  ShareLists patterns_;
  Week week_;
  Week piece_;
  std::vector<double> times_;
  std::u16string shares_;
};

}  // namespace

TypicalSpeeds find_typical_speeds(const SpeedsFile& file, const Profile& profile, const MapRules& rules,
                                  const Segments& segments, std::vector<bool>& is_used) {
  return file.rows.empty() ? TypicalSpeeds() : PatternFinder(file, profile, rules, segments, is_used).run();
}

}  // namespace waymark
