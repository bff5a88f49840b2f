#include "engine/clock/timetable.h"

#include <algorithm>

#include "waymark/error.h"

namespace waymark {

Timetable::Timetable(const Event& event, std::shared_ptr<const Holidays> holidays)
    : starts_(event.starts ? to_unix_ms(*event.starts) : INT64_MIN),
      ends_(event.ends ? to_unix_ms(*event.ends) : kNeverMs) {
  if (event.schedule.empty()) return;
  OpeningHours hours(event.schedule);
  if (event.timezone.empty())
    throw Error(ErrorCode::kInvalidValue,
                "a schedule needs a zone: build the dataset with one --timezone, or give the event a timezone");
  schedule_ = {std::move(hours), TimeZone(event.timezone), std::move(holidays)};
}

Timetable::Phase Timetable::at(UnixMs time) const {
  if (time >= ends_) return {EventState::kEnded, kNeverMs};
  if (time < starts_) return {EventState::kPlanned, starts_};
  if (!schedule_) return {EventState::kActive, ends_};

  const LocalTime local = schedule_->zone.local(time);
  const auto day = std::chrono::floor<std::chrono::days>(local);
  const DayMinutes minutes = schedule_->hours.minutes_on(day, *schedule_->holidays);
  const auto minute = static_cast<std::size_t>(std::chrono::floor<std::chrono::minutes>(local - day).count());
  std::size_t change = minute;
  while (change < minutes.size() && minutes[change] == minutes[minute]) ++change;
  const std::chrono::milliseconds left = day + std::chrono::minutes(change) - local;
  return {minutes[minute] ? EventState::kActive : EventState::kPlanned,
          std::min({ends_, time - time % 1000 + left.count(), schedule_->zone.next_shift(time)})};
}

InForce Timetable::between(UnixMs first, UnixMs last) const {
  const bool is_active = at(first).state == EventState::kActive;
  for (UnixMs time = first; time <= last;) {
    const Phase phase = at(time);
    if ((phase.state == EventState::kActive) != is_active) return InForce::kSometimes;
    time = phase.until;
  }
  return is_active ? InForce::kAlways : InForce::kNever;
}

}  // namespace waymark
