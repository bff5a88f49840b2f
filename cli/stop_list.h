#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/point.h"

namespace waymark::cli {

struct ListedStop {
  std::string name;  // Its number in the list, from 1, if the file gives none.
  Coordinate place;  // Not checked for range: the two may be swapped.
  std::size_t line = 0;
  bool is_order_guessed = false;  // The file does not say which of its two numbers is the longitude.
  std::string street{};

  Point point() const {
    Point point = place;
    point.street = street;
    return point;
  }
};

struct Remark {
  std::size_t line = 0;
  std::string text;
};

struct StopList {
  std::vector<ListedStop> stops;
  std::vector<Remark> faults;  // Rows that may be stops, but are malformed or ambiguous.
  std::vector<Remark> notes;   // What was passed over, or may surprise.
  bool is_plain_utf8 = true;   // Otherwise it has a byte order mark or another encoding, as when Excel has saved it.
};

// Reads a list as a dispatcher saves it. Throws kBadInput if it cannot tell the rows or the columns.
StopList read_stop_list(const std::filesystem::path& file, std::string_view encoding = {});

}  // namespace waymark::cli
