#include "preprocess/timing/holidays_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include "engine/base/csv.h"
#include "engine/base/text_file.h"
#include "engine/base/timestamp.h"
#include "engine/base/utf8.h"
#include "engine/clock/unix_time.h"

namespace waymark {
namespace {

// Spreadsheets add the midnight. Empty if it is no date.
std::string iso_date_in(std::string_view cell) {
  constexpr std::size_t kDateLength = 10;
  const auto time = parse_timestamp(std::string(cell) + (cell.size() <= kDateLength ? "T00:00Z" : "Z"));
  return time ? utc_text(*time).substr(0, kDateLength) : std::string();
}

}  // namespace

std::vector<std::string> read_holidays(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, 1);
  std::set<std::string> dates;
  try {
    CsvReader csv(bytes);
    for (bool is_first = true; csv.next_row(); is_first = false) {
      const std::string row = fmt::format("{}", fmt::join(csv.cells(), ","));
      if (is_first && row.find_first_of("0123456789") == std::string::npos) continue;  // A heading.
      std::vector<std::string> found;
      for (const std::string_view cell : csv.cells()) {
        if (std::string date = iso_date_in(cell); !date.empty()) found.push_back(std::move(date));
      }
      if (found.size() != 1)
        throw csv.error(fmt::format("expected one date such as 2030-12-25, but found {}", quote(row)));
      dates.insert(found.front());
    }
    if (dates.empty()) throw Error(ErrorCode::kBadInput, "it has no dates");
  } catch (const Error& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", path.string(), error.what()));
  }
  return {dates.begin(), dates.end()};
}

}  // namespace waymark
