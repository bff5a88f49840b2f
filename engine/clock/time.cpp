#include "waymark/time.h"

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include "engine/base/timestamp.h"
#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark {
namespace {

std::optional<std::chrono::local_seconds> parse_local(std::string_view text) {
  const auto as_if_utc = parse_timestamp(std::string(text) + 'Z');
  return as_if_utc ? std::optional(std::chrono::local_seconds(as_if_utc->time_since_epoch())) : std::nullopt;
}

std::optional<Time> parse_with_offset(std::string_view text) {
  const auto instant = parse_timestamp(text);
  const auto local = instant ? parse_local(text.substr(0, text.find_last_of("+-ZzU"))) : std::nullopt;
  if (!instant || !local) return std::nullopt;
  return Time{*local, local->time_since_epoch() - instant->time_since_epoch()};
}

}  // namespace

Time parse_time(std::string_view text) {
  if (text == "now") return Time::now();
  if (const auto time = parse_with_offset(text)) return *time;
  if (const auto local = parse_local(text)) return {*local};
  if (text.find(':') <= 2) {
    if (const auto local = parse_local(fmt::format("1970-01-01T{}{}", text.find(':') == 1 ? "0" : "", text)))
      return {.local = *local, .kind = Time::Kind::kTimeOfDay};
  }
  const bool may_have_lost_plus = text.find(' ', text.find(':')) != std::string_view::npos;
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("expected a time such as 2030-05-01T18:00 or 2030-05-01T18:00+02:00, but found {}{}",
                          quote(text), may_have_lost_plus ? "; in a URL, write + as %2B" : ""));
}

std::string to_string(const Time& time) {
  if (time.kind == Time::Kind::kNow) return "now";
  const std::chrono::sys_seconds as_if_utc(time.local.time_since_epoch());
  std::string text = cctz::format(time.kind == Time::Kind::kDateTime ? "%Y-%m-%dT%H:%M:%S" : "%H:%M:%S", as_if_utc,
                                  cctz::utc_time_zone());
  if (!time.offset) return text;
  const auto seconds = std::abs(time.offset->count());
  text += fmt::format("{}{:02}:{:02}", time.offset->count() < 0 ? '-' : '+', seconds / 3600, seconds / 60 % 60);
  return seconds % 60 == 0 ? text : fmt::format("{}:{:02}", text, seconds % 60);
}

}  // namespace waymark
