#include "http/protocol/vehicle_options.h"

#include <algorithm>
#include <array>

#include "http/protocol/option_values.h"

namespace waymark::http {
namespace {

constexpr auto kMeasures = std::to_array<std::pair<std::string_view, std::optional<double> Vehicle::*>>(
    {{"height", &Vehicle::height_m},
     {"width", &Vehicle::width_m},
     {"length", &Vehicle::length_m},
     {"weight", &Vehicle::weight_t},
     {"axle_load", &Vehicle::axle_load_t}});

const Choices<Exclude> kKinds = {{"toll", Exclude::kToll},
                                 {"motorway", Exclude::kMotorway},
                                 {"ferry", Exclude::kFerry},
                                 {"tunnel", Exclude::kTunnel},
                                 {"unpaved", Exclude::kUnpaved}};

Polygon polygon(const Option& option, std::string_view ring) {
  Polygon result;
  for (const std::string_view text : split(ring, ';')) {
    const std::optional<Coordinate> corner = parse_coordinate(text);
    if (!corner)
      throw option.malformed(fmt::format("takes rings of lon,lat;lon,lat;... separated by |, not {}", quote(text)));
    result.outline.push_back(*corner);
  }
  return result;
}

}  // namespace

bool apply_vehicle_option(const Option& option, Vehicle& vehicle) {
  if (const auto* measure = std::ranges::find(kMeasures, option.name, &decltype(kMeasures)::value_type::first);
      measure != kMeasures.end()) {
    vehicle.*measure->second = number(option, option.value);
  } else if (option.name == "hazmat") {
    vehicle.hazmat = flag(option);
  } else if (option.name == "exclude") {
    for (const std::string& word : split_names(option.value)) {
      vehicle.exclude.insert(choose<Exclude>(option, word, kKinds));
    }
  } else if (option.name == "avoid") {
    for (const std::string_view ring : split(option.value, '|')) vehicle.avoid.push_back(polygon(option, ring));
  } else {
    return false;
  }
  return true;
}

Approach parse_approach(const Option& option, std::string_view word) {
  return choose<Approach>(
      option, word,
      {{"unrestricted", Approach::kUnrestricted}, {"curb", Approach::kCurb}, {"opposite", Approach::kOpposite}});
}

std::string_view name_of(Exclude kind) {
  return std::ranges::find(kKinds, kind, &std::pair<std::string_view, Exclude>::second)->first;
}

}  // namespace waymark::http
