#pragma once

#include <filesystem>
#include <span>

#include "cli/stop_list.h"
#include "engine/base/output_file.h"
#include "waymark/router.h"

namespace waymark::cli {

inline constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

struct CsvStyle {
  char separator = ',';
  bool marks_utf8 = false;  // Begins with a byte order mark, if any name is not ASCII.
  bool is_wide = false;     // One matrix, rather than a line for each trip.
};

// For the result of a list.
CsvStyle csv_style(const std::filesystem::path& output, bool is_list_plain_utf8);

bool is_ascii(std::string_view text);

// Appends the separator and the number, in tenths. Infinity is an empty cell.
void append_number(std::string& line, double number, char separator);

// Computes the table while it writes it.
void write_csv(const TableRows& table, Measures measures, std::span<const ListedStop> sources,
               std::span<const ListedStop> destinations, CsvStyle style, OutputFile& output);

}  // namespace waymark::cli
