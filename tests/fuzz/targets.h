#pragma once

#include <cmath>
#include <filesystem>
#include <source_location>
#include <string_view>

#include "waymark/coordinate.h"
#include "waymark/error.h"

// Each target hands any bytes to a parser and checks what comes out. It catches only the exceptions that the parser
// documents, so any other ends the run.
namespace waymark::fuzz {

void fuzz_framing(std::string_view bytes);
void fuzz_url(std::string_view bytes);
void fuzz_json(std::string_view bytes);
void fuzz_polyline(std::string_view bytes);
void fuzz_traffic(std::string_view bytes);
void fuzz_events(std::string_view bytes);
void fuzz_schedule(std::string_view bytes);
void fuzz_logs(std::string_view bytes);
void fuzz_speeds(std::string_view bytes);
void fuzz_stops(std::string_view bytes);
void fuzz_pairs(std::string_view bytes);
void fuzz_patch(std::string_view bytes);
void fuzz_tags(std::string_view bytes);
void fuzz_dimacs(std::string_view bytes);

// It stays until the next call.
std::filesystem::path file_holding(std::string_view bytes);

// Aborts unless it holds, and libFuzzer then saves the input.
void require(bool holds, std::source_location where = std::source_location::current());

// A message is one short line of UTF-8, whatever the input held.
void require_readable(std::string_view message);
void require_error(const Error& error, ErrorCode code);

inline bool is_finite(Coordinate place) { return std::isfinite(place.lon) && std::isfinite(place.lat); }

inline bool lies_within(std::string_view part, std::string_view whole) {
  return part.empty() || (part.begin() >= whole.begin() && part.end() <= whole.end());
}

}  // namespace waymark::fuzz
