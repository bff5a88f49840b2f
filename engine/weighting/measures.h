#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "waymark/vehicle.h"

namespace waymark {

// One of a vehicle's sizes, as requests and profile files give it.
struct Measure {
  std::string_view name;
  std::string_view unit;
  std::optional<double> Vehicle::*field;
  double largest;  // Enough for an abnormal load. More is a figure in centimetres, feet or kilograms.
};

// In the order of Size::Dimension.
inline constexpr auto kMeasures = std::to_array<Measure>({{"height", "metres", &Vehicle::height_m, 10},
                                                          {"width", "metres", &Vehicle::width_m, 10},
                                                          {"length", "metres", &Vehicle::length_m, 150},
                                                          {"weight", "tonnes", &Vehicle::weight_t, 500},
                                                          {"axle_load", "tonnes", &Vehicle::axle_load_t, 50}});

}  // namespace waymark
