#pragma once

#include <cstddef>
#include <span>

#include "engine/cch/metric.h"

namespace waymark {

// The inner loops of customization, for the fastest instructions that this processor has.
struct MinPlus {
  // They work in whole vectors: a row must have room for a multiple of this many bytes.
  static constexpr std::size_t kVectorBytes = 32;

  // A row of a matrix, and what it costs to get there.
  struct Detour {
    const Weight* row;
    Weight weight;
  };

  // Improves each row's first `width` entries with its next one followed by `onward`, wherever that is lighter.
  // `onward` is unreachable past `width`, and the middle vertex that it names becomes theirs.
  void (*contract)(std::span<Shortest* const> rows, const Shortest* onward, std::size_t width);

  // Lowers the first `width` weights to the least that any detour gives.
  void (*lower)(Weight* weights, std::span<const Detour> detours, std::size_t width);

  // Makes entries unreachable.
  void (*clear)(std::span<Shortest> entries);

  static MinPlus choose();
};

}  // namespace waymark
