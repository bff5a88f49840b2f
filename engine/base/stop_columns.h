#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/degrees.h"

// Which columns of a list of stops hold what.
namespace waymark {

constexpr std::size_t kNoColumn = SIZE_MAX;

using CsvRow = std::span<const std::string_view>;

inline std::string_view cell_at(CsvRow cells, std::size_t column) { return column < cells.size() ? cells[column] : ""; }

struct StopColumns {
  std::size_t lon = kNoColumn;
  std::size_t lat = kNoColumn;  // The same as `lon` if one cell holds both.
  std::size_t name = kNoColumn;
  std::size_t street = kNoColumn;
  bool is_latitude_first = false;  // Within such a cell.
  bool is_order_guessed = false;
  std::size_t heading_width = 0;  // 0 without a heading.

  bool is_one_cell() const { return lon == lat; }
};

// Nothing if the row is no heading. Throws kInvalidValue if two columns could hold the same coordinate.
std::optional<StopColumns> columns_by_heading(CsvRow cells, std::size_t line);

// Nothing unless the row has exactly two coordinates.
std::optional<StopColumns> columns_by_content(CsvRow cells);

// A row's longitude and latitude, as far as the columns tell which is which.
std::optional<std::array<Angle, 2>> angles_in(CsvRow cells, const StopColumns& columns);
std::string why_no_place(CsvRow cells, const StopColumns& columns);

// In lower case, of "Pickup lat", "pickup_lat" or "pickupLat". A remark in brackets is dropped, unless `with_remark`.
std::vector<std::string> words_of(std::string_view heading, bool with_remark = false);

}  // namespace waymark
