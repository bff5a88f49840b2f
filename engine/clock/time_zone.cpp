#include "engine/clock/time_zone.h"

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/utf8.h"
#include "waymark/error.h"
#include "waymark/time.h"

namespace waymark {
namespace {

constexpr cctz::civil_second kCivilEpoch;

std::chrono::sys_seconds whole_second(UnixMs time) {
  return std::chrono::floor<std::chrono::seconds>(from_unix_ms(time));
}

// CCTZ would also open a path, or take the machine's own zone.
bool is_zone_name(std::string_view name) {
  const auto belongs = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("/_+-").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  return !name.empty() && name.front() >= 'A' && name.front() <= 'Z' && std::ranges::all_of(name, belongs);
}

}  // namespace

struct TimeZone::Rules : cctz::time_zone {};

TimeZone::TimeZone(std::string_view name) {
  Rules rules;
  if (!is_zone_name(name) || !cctz::load_time_zone(std::string(name), &rules)) {
    throw Error(
        ErrorCode::kInvalidValue,
        fmt::format("the time zone {} is not in this machine's tzdata; give one such as Europe/Berlin", quote(name)));
  }
  rules_ = std::make_shared<Rules>(rules);
}

LocalTime TimeZone::local(UnixMs time) const {
  return LocalTime(std::chrono::seconds(cctz::convert(whole_second(time), *rules_) - kCivilEpoch));
}

UnixMs TimeZone::next_shift(UnixMs time) const {
  cctz::time_zone::civil_transition shift;
  return rules_->next_transition(whole_second(time), &shift) ? to_unix_ms(rules_->lookup(shift.to).trans) : kNeverMs;
}

std::chrono::sys_seconds TimeZone::absolute(LocalTime time) const {
  const cctz::time_zone::civil_lookup found = rules_->lookup(kCivilEpoch + time.time_since_epoch().count());
  if (found.kind == cctz::time_zone::civil_lookup::UNIQUE) return found.pre;
  const std::string shown =
      cctz::format("%Y-%m-%dT%H:%M", std::chrono::sys_seconds(time.time_since_epoch()), cctz::utc_time_zone());
  throw Error(ErrorCode::kInvalidValue,
              found.kind == cctz::time_zone::civil_lookup::SKIPPED
                  ? fmt::format("{} does not exist in {}, where the clocks skip it", shown, rules_->name())
                  : fmt::format("{} is ambiguous in {}, where the clocks show it twice; add its offset", shown,
                                rules_->name()));
}

std::chrono::sys_seconds TimeZone::first_at(LocalTime time) const {
  return cctz::convert(kCivilEpoch + time.time_since_epoch().count(), *rules_);
}

std::chrono::sys_seconds parse_instant(std::string_view text, std::string_view zone) {
  const Time time = parse_time(text);
  if (time.kind != Time::Kind::kDateTime)
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("expected a time such as 2030-05-01T18:00, with its date, but found {}", quote(text)));
  if (time.offset) return std::chrono::sys_seconds(time.local.time_since_epoch() - *time.offset);
  if (zone.empty()) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("{} needs an offset, such as Z or +02:00, as the dataset was not built with one --timezone",
                            quote(text)));
  }
  return TimeZone(zone).absolute(time.local);
}

std::string utc_text(std::chrono::system_clock::time_point time) {
  return cctz::format("%Y-%m-%dT%H:%M:%SZ", time, cctz::utc_time_zone());
}

}  // namespace waymark
