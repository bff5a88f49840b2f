#include "engine/contours/land.h"

#include <algorithm>

namespace waymark {
namespace {

// Distances across a square. They are even, so that the lowest bit can tell what they lead to.
constexpr std::uint8_t kSide = 10;
constexpr std::uint8_t kDiagonal = 14;
constexpr std::uint8_t kFarOff = 200;

// Written so that the compiler makes vector code of it.
void lower_from_row(std::uint8_t* __restrict row, const std::uint8_t* neighbours, std::ptrdiff_t columns) {
  for (std::ptrdiff_t i = 1; i + 1 < columns; ++i) {
    const auto aside = static_cast<std::uint8_t>(std::min(neighbours[i - 1], neighbours[i + 1]) + kDiagonal);
    row[i] = std::min(row[i], std::min(aside, static_cast<std::uint8_t>(neighbours[i] + kSide)));
  }
}

// Lowers each square to the least of any other plus the distance between them. By two chamfer passes.
void flood(Array<std::uint8_t>& squares, std::ptrdiff_t columns) {
  const std::ptrdiff_t rows = std::ssize(squares) / columns;
  for (const std::ptrdiff_t sign : {1, -1}) {
    for (std::ptrdiff_t number = sign > 0 ? 1 : rows - 2; number > 0 && number < rows - 1; number += sign) {
      std::uint8_t* const row = &squares[number * columns];
      lower_from_row(row, row - sign * columns, columns);
      unsigned last = kFarOff;
      for (std::ptrdiff_t k = 0, i = sign > 0 ? 0 : columns - 1; k < columns; ++k, i += sign)
        row[i] = static_cast<std::uint8_t>(last = std::min<unsigned>(row[i], last + kSide));
    }
  }
}

template <class Convert>
Array<std::uint8_t> flooded(const Array<std::uint8_t>& squares, std::size_t columns, const Convert& convert) {
  Array<std::uint8_t> result(squares.size());
  std::ranges::transform(squares, result.begin(), convert);
  flood(result, static_cast<std::ptrdiff_t>(columns));
  return result;
}

}  // namespace

// Grows the roads by the wide margin, and takes all but the narrow one back where open land lies beyond.
Array<std::uint8_t> land_beside(const Array<std::uint8_t>& marks, std::size_t columns) {
  const auto to_road = flooded(marks, columns, [](std::uint8_t mark) -> std::uint8_t {
    return mark == 0 ? kFarOff : mark >= kReachedMark ? 1 : 0;
  });
  auto land = flooded(to_road, columns, [](std::uint8_t distance) -> std::uint8_t {
    return distance > kEnclosedMargin * kSide + 1 ? 0 : kFarOff;
  });
  std::ranges::transform(land, to_road, land.begin(), [](std::uint8_t to_open_land, std::uint8_t distance) {
    return static_cast<std::uint8_t>(to_open_land > (kEnclosedMargin - kLandMargin) * kSide ? distance & 1U : 0);
  });
  // An outline cuts the corners of squares, so each road gets those around it too.
  std::uint8_t* __restrict const middles = &land[columns + 1];
  for (const std::uint8_t* const three : {marks.data(), &marks[columns], &marks[2 * columns]}) {
    for (std::size_t i = 0, count = marks.size() - 2 * columns - 2; i < count; ++i)
      middles[i] |= (three[i] | three[i + 1] | three[i + 2]) / kReachedMark;
  }
  return land;
}

}  // namespace waymark
