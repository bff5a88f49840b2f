#pragma once

#include <span>

#include "cli/stop_list.h"
#include "engine/base/output_file.h"
#include "waymark/router.h"

namespace waymark::cli {

struct CsvStyle {
  bool is_wide = false;  // One matrix, rather than a line for each trip.
  char separator = ',';
  bool marks_utf8 = false;  // Begins with a byte order mark, if any name is not ASCII.
};

// Computes the table between all of `stops` while it writes it.
void write_csv(const TableRows& table, Measures measures, std::span<const ListedStop> stops, CsvStyle style,
               OutputFile& output);

}  // namespace waymark::cli
