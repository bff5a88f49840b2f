#include "preprocess/profiles/legal_limits.h"

#include <algorithm>

#include "preprocess/profiles/access.h"
#include "preprocess/profiles/tag_values.h"

namespace waymark {
namespace {

struct SpeedZone {
  std::string country;
  std::string_view name;
};

std::optional<SpeedZone> parse_zone(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::optional<std::string> country = parse_country(text.substr(0, colon));
  return country ? std::optional(SpeedZone{std::move(*country), text.substr(colon + 1)}) : std::nullopt;
}

SpeedZone zone_of(const Profile& profile, const Tags& tags) {
  for (const Tag& tag : tags) {
    const auto is_its_key = [&](std::string_view key) { return tag.key.starts_with(key); };
    if (!is_its_key("maxspeed") && std::ranges::none_of(kZoneKeys, is_its_key)) continue;
    if (std::optional<SpeedZone> zone = parse_zone(tag.value)) return std::move(*zone);
  }
  return {profile.country, ""};
}

// Those of `country`, or else of the country that it is a region of. Null if there are none.
const LegalLimits* limits_in(const Profile& profile, std::string_view country) {
  auto found = profile.legal_limits.find(country);
  if (found == profile.legal_limits.end()) found = profile.legal_limits.find(country.substr(0, 2));
  return found != profile.legal_limits.end() ? &found->second : nullptr;
}

}  // namespace

std::optional<std::string> parse_country(std::string_view text) {
  constexpr std::string_view kSigns = "abcdefghijklmnopqrstuvwxyz0123456789";
  const std::string code = to_lower(text);
  const std::size_t letters = std::min(code.find_first_not_of(kSigns.substr(0, 26)), code.size());
  const bool has_region =
      code.size() >= 4 && code.size() <= 6 && code[2] == '-' && code.find_first_not_of(kSigns, 3) == std::string::npos;
  if (letters != 2 || (code.size() > 2 && !has_region)) return std::nullopt;
  return code.starts_with("uk") ? "gb" + code.substr(2) : code;
}

bool lacks_legal_limits(const Profile& profile) {
  return !profile.legal_limits.empty() && !profile.country.empty() && limits_in(profile, profile.country) == nullptr;
}

std::optional<double> legal_limit_kmh(const Profile& profile, const Tags& tags) {
  if (profile.legal_limits.empty()) return std::nullopt;
  const SpeedZone zone = zone_of(profile, tags);
  // Tags seldom name the region, which the build may.
  const LegalLimits* limits =
      limits_in(profile, profile.country.starts_with(zone.country) ? profile.country : zone.country);
  if (limits == nullptr) return std::nullopt;
  const std::string_view highway = tags["highway"];
  if (highway.starts_with("motorway") || zone.name == "motorway") return limits->motorway;
  const bool is_one_way = traffic_directions(profile, tags) != Directions{true, true};
  if (is_one_way && (tags["motorroad"] == "yes" || zone.name == "motorroad")) return limits->expressway;
  const bool is_dual = is_one_way && (highway.starts_with("trunk") || highway.starts_with("primary"));
  return is_dual || zone.name == "nsl_dual" ? limits->dual : limits->other;
}

}  // namespace waymark
