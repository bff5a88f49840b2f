#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "waymark/coordinate.h"

namespace waymark::cli {

struct ListedStop {
  std::string name;  // Its number in the list, from 1, if the file gives none.
  Coordinate place;  // Not checked for range: the two may be swapped.
  std::size_t line;
};

// Reads a list as a dispatcher saves it. Throws kBadInput, with the line of what is malformed or ambiguous.
std::vector<ListedStop> read_stop_list(const std::filesystem::path& file);

}  // namespace waymark::cli
