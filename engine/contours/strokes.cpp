#include "engine/contours/strokes.h"

#include <algorithm>

namespace waymark {

namespace {

// In decimetres. While the clock runs, the speed may change on the way.
constexpr std::int32_t kLongestEvenStroke = 500;

}  // namespace

StrokeMaker::StrokeMaker(const Weighting& weighting, const Shapes& shapes, Direction direction, SpreadLimit limit,
                         SpreadClock time)
    : weighting_(weighting),
      time_(time),
      network_(weighting.network()),
      shapes_(shapes),
      is_forward_(direction == Direction::kForward),
      is_distance_(limit.is_distance),
      limit_(limit.value * (limit.is_distance ? kTicksPerMetre : kTicksPerSecond)) {}

// The offsets are in the direction of the walk, which began on this arc at `first`.
Cost StrokeMaker::cost_of_piece(ArcId arc, std::int32_t first, std::int32_t from, std::int32_t to, Cost base) const {
  const std::int32_t length = network_.length(arc);
  RunningClock* const clock = time_.clock;
  if (clock == nullptr)
    return is_forward_ ? weighting_.cost(arc, from, to) : weighting_.cost(arc, length - to, length - from);
  if (is_forward_) {
    const Ticks time = time_.origin + base.duration;
    return clock->is_open(arc, first, to, time)
               ? clock->drive(arc, first, to, time) - clock->drive(arc, first, from, time)
               : kUnreachable;
  }
  const Ticks time = time_.origin - base.duration;
  const auto up_to = [&](std::int32_t offset) {
    return clock->drive(arc, length - offset, length - first, time, Direction::kBackward);
  };
  const Cost whole = up_to(to);
  return clock->is_open(arc, length - to, length - first, time - whole.duration) ? whole - up_to(from) : kUnreachable;
}

void StrokeMaker::trace(ArcId arc, std::int32_t offset, Cost base, Array<Stroke>& strokes, std::int32_t last) const {
  if (last == 0 || network_.arcs[arc].has(Arc::kFerry) || measure(base) > limit_) return;
  const ArcId walked = is_forward_ ? arc : opposite(arc);
  const std::int32_t length = network_.length(arc);
  const ArcPoints points(shapes_, walked);
  std::int32_t from = is_forward_ ? offset : length - offset;
  for (const Stretch& avoided : weighting_.access().has(arc, AccessFlags::kCut)
                                    ? stretches_on(weighting_.avoided(), walked)
                                    : std::span<const Stretch>()) {
    if (avoided.to > from) last = std::min(last, avoided.from);
  }
  const std::int32_t first = from;
  double value = measure(base);
  for (std::size_t i = 1; i < points.size() && from < last && value < limit_;) {
    if (points.offset(i) <= from) {
      ++i;
      continue;
    }
    const std::int32_t to =
        std::min({points.offset(i), last, time_.clock != nullptr ? from + kLongestEvenStroke : last});
    const Cost cost = cost_of_piece(arc, first, from, to, base);
    if (cost.weight == kInfinity) return;
    const double added = std::min(measure(cost), limit_ - value);
    const double reached = added < measure(cost) ? from + (to - from) * added / measure(cost) : to;
    const auto place = [&](double at) {
      return Location::at(between(shapes_.location(points.point(i - 1)).degrees(),
                                  shapes_.location(points.point(i)).degrees(),
                                  (at - points.offset(i - 1)) / (points.offset(i) - points.offset(i - 1))));
    };
    strokes.push_back({place(from), place(reached)});
    value += added;
    from = to;
  }
}

}  // namespace waymark
