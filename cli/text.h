#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "waymark/dataset.h"
#include "waymark/point.h"

// Figures as people read them.
namespace waymark::cli {

// "1,234,567".
std::string count_text(std::uint64_t count);

// "840 kB", "12.3 MB".
std::string bytes_text(std::uint64_t bytes);

// "3.21 us", "45.6 ms", "7.89 s".
std::string elapsed_text(double seconds);

// "45 s", "12 min 5 s", "3 h 4 min".
std::string travel_time_text(double seconds);

// "850 m", "12.3 km".
std::string distance_text(double metres);

// "Unioninkatu (24.950000,60.176000)".
std::string place_text(const Waypoint& stop);

// For the content of an element of XML or HTML.
std::string markup_text(std::string_view text);

// For a cell that spreadsheets are to show as it is.
std::string csv_text(std::string_view text, char separator = ',');

// What depends on the time in a profile.
std::string timing_text(const ProfileInfo& profile);

}  // namespace waymark::cli
