#include "engine/traffic/speed_matcher.h"

#include <algorithm>
#include <cmath>

namespace waymark {

bool SpeedMatcher::find_arcs(const SpeedRow& row, std::vector<ArcId>& arcs) const {
  const std::size_t size_before = arcs.size();
  const auto add = [&](ArcId arc) {
    if (network_.arcs[arc].is_open()) arcs.push_back(arc);
  };
  if (row.kind == SpeedRow::Kind::kWay) {
    for (const SegmentId segment : lookup_.segments_of(row.first))
      add(row.second == SpeedRow::kForward ? forward_arc(segment) : backward_arc(segment));
  } else {
    lookup_.for_each_piece_from(row.first, [&](ArcId arc, std::uint32_t /*from*/, std::uint32_t to) {
      if (ids_.nodes[to] == row.second) add(arc);
    });
  }
  return arcs.size() > size_before;
}

void SpeedMatcher::append_stretches(const RowTable& rows, ArcId arc, Stretches& stretches) const {
  const auto find_row = [&](SpeedRow::Kind kind, std::int64_t first, std::int64_t second) {
    return rows.find({.first = first, .second = second, .kind = kind});
  };
  const SpeedRow* const way = find_row(SpeedRow::Kind::kWay, shapes_.way_id(segment_of(arc)),
                                       is_forward(arc) ? SpeedRow::kForward : SpeedRow::kBackward);
  const bool has_limit = !limits_.kmh.empty() && limits_.kmh[arc] != 0;
  const double top_kmh = has_limit ? std::min<double>(limits_.kmh[arc], top_speed_kmh_) : top_speed_kmh_;
  const ArcPoints points(shapes_, arc);
  for (std::size_t i = 1; i < points.size(); ++i) {
    const SpeedRow* row =
        find_row(SpeedRow::Kind::kNodePair, ids_.nodes[points.point(i - 1)], ids_.nodes[points.point(i)]);
    if (row == nullptr || (way != nullptr && way->metres_per_hour == 0)) row = way;
    if (row == nullptr) continue;
    Stretch stretch = {arc, points.offset(i - 1), points.offset(i), Stretch::kClosed};
    if (row->metres_per_hour > 0) {
      const double metres_per_second = std::min<double>(row->metres_per_hour, top_kmh * 1000) / 3600;
      const double ticks = to_metres(stretch.to - stretch.from) / metres_per_second * kTicksPerSecond;
      stretch.duration = static_cast<std::int32_t>(std::clamp<double>(std::round(ticks), 1, kHeaviestArc));
    }
    stretches.push_back(stretch);
  }
}

}  // namespace waymark
