#include "cli/text.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/utf8.h"

namespace waymark::cli {
namespace {

// With three digits, in the first of `units` (each a thousand of the last) that keeps it below a thousand.
std::string scaled_text(double value, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; value >= 999.5 && unit + 1 != units.end(); ++unit) value /= 1000;
  const int decimals = static_cast<int>(value < 9.995) + static_cast<int>(value < 99.95);
  return fmt::format("{:.{}f} {}", value, decimals, *unit);
}

}  // namespace

std::string count_text(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string bytes_text(std::uint64_t bytes) {
  return scaled_text(static_cast<double>(bytes) / 1000, {"kB", "MB", "GB"});
}

std::string elapsed_text(double seconds) { return scaled_text(seconds * 1e6, {"us", "ms", "s"}); }

std::string travel_time_text(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  const std::int64_t minutes = (whole + 30) / 60;
  return fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string distance_text(double metres) {
  return metres < 999.5 ? fmt::format("{:.0f} m", metres) : scaled_text(metres / 1000, {"km"});
}

std::string place_text(const Waypoint& stop) {
  return fmt::format("{} ({:.6f},{:.6f})", stop.name.empty() ? "an unnamed road" : printable(stop.name),
                     stop.location.lon, stop.location.lat);
}

std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    escaped +=
        letter == '&' || letter == '<' || letter == '>' ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return escaped;
}

std::string timing_text(const ProfileInfo& profile) {
  const std::string rules = count_text(profile.timed_rules) + " timed rules";
  if (profile.arcs_with_speeds == 0) return rules + ", no typical speeds";
  return fmt::format("{}, typical speeds on {} arcs", rules, count_text(profile.arcs_with_speeds));
}

// A spreadsheet would run a cell that starts like a formula. Where it splits at semicolons, a cell starts after each.
std::string csv_text(std::string_view text, char separator) {
  std::string cell;
  bool starts_cell = true;
  for (const char letter : printable(text)) {
    if (starts_cell && std::string_view("=+-@").find(letter) != std::string_view::npos) cell += '\'';
    starts_cell = letter == ';' || (starts_cell && (letter == ' ' || letter == '"'));
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell.find_first_of(separator == ',' ? ",;\"" : "\"") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace waymark::cli
