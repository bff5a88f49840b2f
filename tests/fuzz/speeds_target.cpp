#include <algorithm>

#include "preprocess/timing/speeds_file.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {

void fuzz_speeds(std::string_view bytes) {
  try {
    const SpeedsFile file = parse_speeds(bytes);
    for (const SpeedsFile::Row& row : file.rows) {
      const std::vector<float>& week = file.weeks.at(row.week);
      require(row.scale > 0 && row.profile < file.profiles.size() && !file.rows_for(row.place).empty());
      require(2016 % week.size() == 0 &&
              std::ranges::all_of(week, [&](float value) { return value >= 0 && value * row.scale <= 400; }));
    }
  } catch (const Error& error) {
    require_error(error, ErrorCode::kInvalidValue);
  }
}

}  // namespace waymark::fuzz
