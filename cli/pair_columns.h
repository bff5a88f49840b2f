#pragma once

#include <array>

#include "engine/base/stop_columns.h"

// Which columns of a list of pairs hold what.
namespace waymark::cli {

struct PairColumns {
  std::array<StopColumns, 2> ends;  // The origin's and the destination's.
  std::size_t id = kNoColumn;
  std::size_t time = kNoColumn;
  std::size_t date = kNoColumn;
  bool is_arrival = false;  // The time is to arrive by.
  std::size_t width = 0;
  bool has_heading = false;
  std::vector<std::string> notes{};  // What was guessed or passed over.
};

// Nothing if the row is no heading. Throws kInvalidValue if two columns could hold the same.
std::optional<PairColumns> pair_columns_by_heading(CsvRow cells, std::size_t line);

// Nothing unless the row has exactly two places.
std::optional<PairColumns> pair_columns_by_content(CsvRow cells);

}  // namespace waymark::cli
