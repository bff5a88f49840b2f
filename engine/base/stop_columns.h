#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Which columns of a list of stops hold what.
namespace waymark {

constexpr std::size_t kNoColumn = SIZE_MAX;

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
std::optional<StopColumns> columns_by_heading(std::span<const std::string_view> cells, std::size_t line);

// Nothing unless the row has exactly two coordinates.
std::optional<StopColumns> columns_by_content(std::span<const std::string_view> cells);

}  // namespace waymark
