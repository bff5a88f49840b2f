#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

// The speed limits that a country's law sets for trucks, without any sign.
namespace waymark {

// Beside `maxspeed` itself, the keys whose values may be zones such as "DE:rural".
inline constexpr std::array<std::string_view, 4> kZoneKeys = {"maxspeed:type", "source:maxspeed", "zone:maxspeed",
                                                              "zone:traffic"};

// "DE" or "GB-SCT" in lower case. Nothing if the text is not shaped like a code of ISO 3166.
std::optional<std::string> parse_country(std::string_view text);

// Whether the profile obeys such limits and has a country, but none are known there.
bool lacks_legal_limits(const Profile& profile);

// In the country that the way's tags name, or else the profile's.
std::optional<double> legal_limit_kmh(const Profile& profile, const Tags& tags);

}  // namespace waymark
