#include "http/protocol/polyline.h"

#include <cmath>
#include <cstdint>
#include <utility>

namespace waymark::http {
namespace {

// A number is cut into groups of five bits, lowest first; each letter holds one, and tells whether more follow.
constexpr unsigned kGroupBits = 5;
constexpr unsigned kMoreFollow = 1U << kGroupBits;
constexpr unsigned kFirstLetter = '?';
constexpr unsigned kMostGroups = 7;

char* write_number(char* out, std::int32_t value) {
  std::uint32_t bits = static_cast<std::uint32_t>(value) << 1U ^ static_cast<std::uint32_t>(value >> 31U);
  for (; bits >= kMoreFollow; bits >>= kGroupBits)
    *out++ = static_cast<char>(kFirstLetter + (bits % kMoreFollow | kMoreFollow));
  *out++ = static_cast<char>(kFirstLetter + bits);
  if (out[-1] == '\\') *out++ = '\\';  // The one letter that JSON escapes, which can only be a last one.
  return out;
}

std::optional<std::int64_t> take_number(std::string_view& text) {
  std::uint64_t bits = 0;
  for (unsigned i = 0; i < kMostGroups && i < text.size(); ++i) {
    const unsigned group = static_cast<unsigned char>(text[i]) - kFirstLetter;
    if (group >= 2 * kMoreFollow) break;
    bits |= std::uint64_t{group % kMoreFollow} << (i * kGroupBits);
    if (group >= kMoreFollow) continue;
    text.remove_prefix(i + 1);
    return static_cast<std::int64_t>(bits % 2 == 0 ? bits >> 1U : ~(bits >> 1U));
  }
  return std::nullopt;
}

}  // namespace

void write_polyline(JsonWriter& json, std::span<const Coordinate> line, double scale) {
  const auto scaled = [scale](double degrees) {
    return static_cast<std::int32_t>(degrees * scale + std::copysign(0.5, degrees));
  };
  std::int32_t lat = 0;
  std::int32_t lon = 0;
  json.raw("\"");
  for (const Coordinate& place : line) {
    char* out = json.room(std::size_t{2} * (kMostGroups + 1));
    out = write_number(out, scaled(place.lat) - lat);
    json.advance_to(write_number(out, scaled(place.lon) - lon));
    lat = scaled(place.lat);
    lon = scaled(place.lon);
  }
  json.raw("\"");
}

std::optional<std::vector<Coordinate>> decode_polyline(std::string_view text, double scale) {
  std::vector<Coordinate> line;
  std::int64_t lat = 0;
  std::int64_t lon = 0;
  while (!text.empty()) {
    const auto north = take_number(text);
    const auto east = take_number(text);
    if (!north || !east) return std::nullopt;
    lat += *north;
    lon += *east;
    line.push_back({static_cast<double>(lon) / scale, static_cast<double>(lat) / scale});
  }
  return line;
}

}  // namespace waymark::http
