#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "engine/base/packed.h"
#include "engine/graph/network.h"
#include "waymark/vehicle.h"

namespace waymark {

// From worst to best.
enum class Access : std::uint8_t { kClosed, kPrivate, kDestination, kOpen };

// A vehicle's measures, or the largest allowed, in millionths of a metre or tonne, and a hazard.
struct Size {
  enum Dimension : std::size_t { kHeight, kWidth, kLength, kWeight, kAxleLoad, kHazmat, kDimensions };

  static constexpr std::int64_t kUnlimited = INT64_MAX;
  static std::int64_t units(double amount) { return std::llround(std::min(amount, 1e12) * 1e6); }
  // The number of tunnel categories that the code bars. Harmless goods have 0.
  static constexpr std::int64_t hazard(TunnelCode code) { return 4 - static_cast<std::int64_t>(code); }
  static constexpr Size unlimited() {
    return {{kUnlimited, kUnlimited, kUnlimited, kUnlimited, kUnlimited, kUnlimited}};
  }

  std::array<std::int64_t, kDimensions> of{};

  bool fits(const Size& limit) const { return std::ranges::equal(of, limit.of, std::less_equal()); }
  friend auto operator<=>(const Size&, const Size&) = default;
};

// What the signs at a road or a node admit.
struct Limits {
  Size through = Size::unlimited();
  Size delivery = Size::unlimited();  // For trips that start or end there. Never less.

  bool exempts_deliveries() const { return through != delivery; }

  Access access(const Size& vehicle) const {
    if (vehicle.fits(through)) return Access::kOpen;
    return vehicle.fits(delivery) ? Access::kDestination : Access::kClosed;
  }

  friend auto operator<=>(const Limits&, const Limits&) = default;
};

enum class LimitsId : std::uint32_t {};

// The least measure that exceeds the same of the rising `limits` as `measure` does.
inline std::int64_t least_alike(std::span<const std::int64_t> limits, std::int64_t measure) {
  const auto met = std::ranges::lower_bound(limits, measure);
  return met == limits.begin() ? 0 : *std::prev(met) + 1;
}

// In the units of a Size. By default it holds every weight.
struct WeightRange {
  std::int32_t above = -1;
  std::int32_t up_to = INT32_MAX;

  bool holds(const Size& size) const { return size.of[Size::kWeight] > above && size.of[Size::kWeight] <= up_to; }
  friend bool operator==(const WeightRange&, const WeightRange&) = default;
};

// What it takes, beyond the Network, to tell where any vehicle may go.
struct VehicleLimits {
  struct OnArc {
    ArcId arc;
    LimitsId limits;
  };

  // Binds the moves from a vertex that pass its junction.
  struct AtVertex {
    VertexId vertex;
    LimitsId limits;
  };

  // A toll that only some vehicles pay.
  struct Toll {
    ArcId arc;
    WeightRange payers;
  };

  IdArray<LimitsId, Limits> limits;
  Array<OnArc> on_arcs;
  Array<AtVertex> at_vertices;       // In the order of the vertices.
  Packed<VertexId, ArcId> arrivals;  // An arc that leads there. Any other has the same access for every vehicle.
  Array<Toll> tolls;
};

// What signs and the law allow to the profile's class of vehicle, in km/h, or 0. Empty if no arc has such a limit.
struct ClassSpeedLimits {
  Stored<ArcId, std::uint8_t> kmh;
};

}  // namespace waymark
