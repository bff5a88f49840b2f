#include "preprocess/logs/trip_cutter.h"

#include <algorithm>

#include "engine/matching/viterbi.h"

namespace waymark {
namespace {

constexpr double kLongStandS = 300;
constexpr std::size_t kMostFixesOfTrip = 50'000;

// A standing vehicle's fixes lie so many deviations from the first of them, but for a few in a row.
constexpr double kHaltDeviations = 6;
constexpr std::size_t kMostStraysOfHalt = 2;

// A tracker that sleeps while the engine is off has its next fix so much further on.
constexpr double kShortestSleepS = 120;
constexpr double kWakingM = 100;

// No vehicle gets further than this from one fix to the next.
constexpr double kLongestJumpM = 200;
constexpr double kHighestSpeed = 70;

// What never gets further from its start is no trip.
constexpr double kShortestTripM = 100;

}  // namespace

std::vector<Halt> find_halts(std::span<const LoggedFix> fixes, double accuracy_m) {
  std::vector<Halt> halts;
  for (std::size_t first = 0, last = 0; first < fixes.size(); first = ++last) {
    Plane plane(fixes[first].place.degrees());
    // A vehicle that has not stood yet has left, and does not stray.
    for (std::size_t next = first + 1;
         next < fixes.size() && next <= last + 1 + std::min(last - first, kMostStraysOfHalt); ++next) {
      const Coordinate place = fixes[next].place.degrees();
      const bool has_slept = fixes[next].seconds() - fixes[next - 1].seconds() >= kShortestSleepS &&
                             plane.metres_to(place) <= kWakingM + kHaltDeviations * accuracy_m;
      if (has_slept) plane = Plane(place);
      if (plane.metres_to(place) <= kHaltDeviations * accuracy_m) last = next;
    }
    if (last > first) halts.push_back({first, last});
  }
  return halts;
}

bool TripCutter::add(const LoggedFix& fix) {
  if (!fixes_.empty()) {
    const LoggedFix& before = fixes_.back();
    const double pause = fix.seconds() - before.seconds();
    const double metres = great_circle_m(before.place.degrees(), fix.place.degrees());
    if (before.vehicle == fix.vehicle && metres > kLongestJumpM + kHighestSpeed * pause) ++jumps_;
    if (before.vehicle == fix.vehicle && before.time == fix.time) return false;
    if (before.vehicle != fix.vehicle || (pause >= kLongStandS && is_gap(pause, metres))) cut(true);
  }
  fixes_.push_back(fix);
  if (fixes_.size() == 2 * kMostFixesOfTrip) cut(false);
  return true;
}

// Unless it is the end, the last trip waits for more.
void TripCutter::cut(bool is_end) {
  const std::span<const LoggedFix> fixes = fixes_;
  std::size_t start = 0;
  for (const Halt halt : find_halts(fixes, accuracy_m_)) {
    if (seconds_of(halt, fixes) < kLongStandS) continue;
    hand_over(fixes.subspan(start, halt.first + 1 - start));
    start = halt.last;
  }
  if (is_end || fixes.size() - start > kMostFixesOfTrip) {
    hand_over(fixes.subspan(start));
    start = is_end ? fixes.size() : fixes.size() - 1;
  }
  fixes_.erase(fixes_.begin(), fixes_.begin() + static_cast<std::ptrdiff_t>(start));
}

void TripCutter::hand_over(std::span<const LoggedFix> trip) const {
  if (trip.empty()) return;
  const Plane plane(trip.front().place.degrees());
  const auto is_away = [&](const LoggedFix& fix) {
    return plane.metres_to(fix.place.degrees()) > std::max(kShortestTripM, 2 * kHaltDeviations * accuracy_m_);
  };
  if (std::ranges::any_of(trip, is_away)) on_trip_({trip.begin(), trip.end()});
}

}  // namespace waymark
