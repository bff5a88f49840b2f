#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace waymark {

// A time in ISO 8601 with its offset, Z or UTC, such as 2030-05-01T18:00+02:00, from 1970 to 2200.
// A space may stand for the T. Fractions of a second are dropped.
std::optional<std::chrono::sys_seconds> parse_timestamp(std::string_view text);

// Whether the text begins like `shape`, in which 0 stands for any digit.
bool has_shape(std::string_view text, std::string_view shape);

// A time as spreadsheets write it, such as "07.05.2030 8:00 PM", nearer to ISO 8601. 5/7/2030 stays as it is, since
// its day or its month may be first.
std::string in_iso_order(std::string text);

// For a time whose date may be in a cell of its own.
std::string with_date(std::string_view time, std::string_view date);

}  // namespace waymark
