#include "engine/traffic/planning.h"

#include <algorithm>
#include <map>

namespace waymark {

Outlook outlook_of(const ProfileData& profile, std::size_t number, const Feed& feed, const EventSet& events) {
  Outlook outlook;
  const auto add = [&](Plan plan, const Stretches& stretches) {
    if (stretches.empty()) return;
    for (const Stretch& stretch : stretches)
      outlook.planned.push_back(
          {stretch.arc, stretch.from, stretch.to, static_cast<std::uint32_t>(outlook.plans.size())});
    outlook.plans.push_back(std::move(plan));
  };
  for (const EventSet::Entry& entry : events.entries()) {
    const auto [kmh, largest] = effect_of(entry.bound->event);
    add({entry.bound->timetable, kmh, largest}, entry.bound->stretches[number]);
  }

  // A closure does not fade as a speed does. It holds until it expires.
  feed.stretches->for_each([&](const Stretch& stretch) {
    if (!stretch.is_closed()) outlook.speeds.push_back(stretch);
  });
  std::map<UnixMs, SpeedRows> closures;
  for (const SpeedRow& row : feed.rows.closing()) closures[row.expires].push_back(row);
  for (const auto& [expires, rows] : closures) {
    Event closure;
    if (expires != SpeedRow::kNever) closure.ends = from_unix_ms(expires);
    Stretches closed;
    merged(profile, {}, rows, 0).stretches->for_each([&](const Stretch& stretch) { closed.push_back(stretch); });
    add({Timetable(closure, nullptr), 0}, closed);
  }
  std::ranges::sort(outlook.planned);
  return outlook;
}

}  // namespace waymark
