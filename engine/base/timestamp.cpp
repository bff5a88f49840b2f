#include "engine/base/timestamp.h"

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

namespace waymark {
namespace {

// CCTZ also takes a single digit for two, so it would guess at 2030111 or 180. And it reads only up to a NUL.
bool has_full_fields(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return false;
  constexpr std::string_view kDigits = "0123456789";
  for (std::size_t start = 0, end = 0; (start = text.find_first_of(kDigits, end)) != std::string_view::npos;) {
    end = std::min(text.size(), text.find_first_not_of(kDigits, start));
    const bool is_fraction = start > 0 && text[start - 1] == '.';
    if (!is_fraction && (end - start) % 2 != 0) return false;
  }
  return true;
}

}  // namespace

bool has_shape(std::string_view text, std::string_view shape) {
  const auto fits = [](char letter, char wanted) {
    return wanted == '0' ? letter >= '0' && letter <= '9' : letter == wanted;
  };
  return text.size() >= shape.size() && std::ranges::equal(text.substr(0, shape.size()), shape, fits);
}

std::string in_iso_order(std::string text) {
  if (has_shape(text, "00.00.0000"))
    text = fmt::format("{}-{}-{}{}", text.substr(6, 4), text.substr(3, 2), text.substr(0, 2), text.substr(10));
  if (has_shape(text, "0000/00/00")) text[4] = text[7] = '-';
  if (has_shape(text, "0000-00-00 0:")) text.insert(11, "0");
  if (const std::size_t half = std::min(text.find(" AM"), text.find(" PM"));
      half != std::string::npos && has_shape(text, "0000-00-00 00:")) {
    const int hour = std::stoi(text.substr(11, 2)) % 12 + (text[half + 1] == 'P' ? 12 : 0);
    text.erase(half, 3).replace(11, 2, fmt::format("{:02}", hour));
  }
  return text;
}

std::string with_date(std::string_view time, std::string_view date) {
  if (date.empty() || time.find(':') > 2) return std::string(time);
  const std::size_t midnight = date.find("00:00");  // As spreadsheets add it.
  return fmt::format("{} {}", date.substr(0, midnight == std::string_view::npos ? midnight : midnight - 1), time);
}

std::optional<std::chrono::sys_seconds> parse_timestamp(std::string_view text) {
  // A space in a format matches any number of them.
  static const auto formats = std::to_array<std::string>(
      {"%E4Y-%m-%d %H:%M:%E*S %Ez", "%E4Y-%m-%d %H:%M %Ez", "%E4Y-%m-%d %H%M%E*S %Ez", "%E4Y-%m-%d %H%M %Ez",
       "%E4Y%m%d %H:%M:%E*S %Ez", "%E4Y%m%d %H:%M %Ez", "%E4Y%m%d %H%M%E*S %Ez", "%E4Y%m%d %H%M %Ez"});
  constexpr std::chrono::sys_days kEnd = std::chrono::year(2201) / 1 / 1;
  if (!has_full_fields(text)) return std::nullopt;
  std::string plain(text);
  if (plain.ends_with("UTC")) plain.replace(plain.size() - 3, 3, "Z");
  std::ranges::replace(plain, 'T', ' ');
  std::chrono::sys_seconds time;
  const auto fits = [&](const std::string& format) { return cctz::parse(format, plain, cctz::utc_time_zone(), &time); };
  if (std::ranges::none_of(formats, fits) || time <= std::chrono::sys_days(std::chrono::days(-1)) || time >= kEnd)
    return std::nullopt;
  return time;
}

}  // namespace waymark
