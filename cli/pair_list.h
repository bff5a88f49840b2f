#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <span>

#include "cli/stop_list.h"
#include "waymark/time.h"

namespace waymark::cli {

struct ListedPair {
  std::string id;             // Its number in the list, from 1, if the file has no column for it.
  std::array<Point, 2> ends;  // Not checked for range. One that is blank is not a number.
  Timing timing;
  std::size_t line = 0;
};

// What a list is like, as far as it has been read.
struct PairList {
  std::size_t count = 0;
  bool has_times = false;
  bool is_order_guessed = false;  // The file does not say which of two numbers is the longitude.
  bool is_plain_utf8 = true;
  std::vector<Remark> faults{};  // Rows that are no pair. Reading ends after twenty.
  std::vector<Remark> notes{};
};

// Reads a list of origins and destinations a few thousand rows at a time, so that its size does not matter.
// Throws kBadInput if it cannot tell the rows or the columns.
PairList read_pair_list(const std::filesystem::path& file, std::string_view encoding,
                        const std::function<void(std::span<ListedPair>)>& on_pairs);

}  // namespace waymark::cli
