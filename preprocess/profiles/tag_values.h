#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/weighting/vehicle_limits.h"

// Numbers as mappers write them. Each parser returns nothing for a text that gives no positive amount.
namespace waymark {

std::string_view trim(std::string_view text);

// The trimmed, non-empty parts of `a;b` or `a|b`.
std::vector<std::string_view> split_list(std::string_view text);

// Those of a list of words, which mappers also write as `a,b` or `a/b`.
std::vector<std::string_view> split_words(std::string_view text);

// If so, there is no need to split it.
bool is_one_word(std::string_view text);

std::string to_lower(std::string_view text);

// "50", "50 km/h", "30 mph", "5 knots", "DE:zone30". Zones without a number are the profile's to know.
std::optional<double> parse_speed_kmh(std::string_view text);

// "3.5", "3,5 m", "350 cm", "12'6\"", "12 ft 6 in".
std::optional<double> parse_length_m(std::string_view text);

// "7.5", "7,5 t", "3500 kg", "5 st", "10,000 lbs".
std::optional<double> parse_weight_t(std::string_view text);

// A length or a weight, as a Size holds it.
std::optional<std::int64_t> parse_measure(Size::Dimension dimension, std::string_view text);

// "45" (minutes), "1:30" (hours and minutes), "01:30:15", "PT1H30M", "1 h 30 min".
std::optional<double> parse_duration_s(std::string_view text);

}  // namespace waymark
