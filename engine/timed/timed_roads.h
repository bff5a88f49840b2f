#pragma once

#include <functional>
#include <string>

#include "engine/timed/outlook.h"
#include "engine/timed/timed_map.h"
#include "engine/weighting/overlay.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// Both ends are included.
struct Period {
  Instant first;
  Instant last;

  static Period at(Instant instant) { return {instant, instant}; }
  static Period all_time() { return {Instant::min(), Instant::max()}; }
  bool is_all_time() const { return first == Instant::min(); }
};

// What time does to the roads, for one vehicle. Running clocks, frozen ones and bounds all ask this one class.
// Safe to use from many threads.
class TimedRoads {
 public:
  using IsInForce = std::function<bool(ScheduleId)>;
  using Case = TimedRules::Case;

  // A live speed counts with so many twelfths, and the usual one with the rest.
  static constexpr int kWhollyLive = 12;

  TimedRoads(const TimedMap& map, SharedOutlook outlook, Calendar calendar, const VehicleKind& vehicle,
             std::span<const SharedLayer> zones, Instant now)
      : map_(map),
        source_(std::move(outlook)),
        outlook_(source_->get()),
        calendar_(std::move(calendar)),
        vehicle_(vehicle),
        now_(now) {
    std::ranges::copy_if(zones, std::back_inserter(zones_),
                         [](const SharedLayer& zone) { return zone->hours.has_value(); });
  }

  const TimedMap& map() const { return map_; }
  const SharedOutlook& source() const { return source_; }
  const Outlook& outlook() const { return outlook_; }
  const Calendar& calendar() const { return calendar_; }
  std::span<const SharedLayer> zones() const { return zones_; }  // Those with hours.

  // Whether they are the same at all times.
  bool are_still() const;

  // Whether it matters how the period lies to the events and the live speeds, give or take a day.
  bool need_instants(Instant around) const;

  InForce in_force(ScheduleId schedule, Period period) const;
  InForce in_force(const AreaLayer& zone, Period period) const;

  // Never, if it does nothing to this vehicle.
  InForce in_force(const Plan& plan, Period period) const;
  float kmh_under(const Plan& plan) const { return plan.kmh_for(vehicle_.size); }

  int live_share(Instant instant) const;

  // The least and the most.
  std::pair<int, int> live_shares(Period period) const;

  // Rising, and each once.
  std::vector<TypicalSpeeds::RowId> speed_rows(ZoneId zone, Period period) const;

  // Null if the arc has no rule.
  const Case* case_on(ArcId arc, const IsInForce& is_in_force) const;

  // The arc's zone or kBarred. `usual` may be the vehicle's flags at any time.
  std::uint8_t access_to(ArcId arc, const Case* ruling, const AccessFlags& usual) const;

  // Sets one of `turns` for each move from the vertex.
  void settle_turns_at(VertexId vertex, const IsInForce& is_in_force, const AccessFlags& usual,
                       AccessFlags::Turn* turns) const;

  // Of the whole arc, without live speeds and events. `shares` are a row of the typical speeds, if there are any.
  std::int32_t duration_of(ArcId arc, const Case* ruling, const std::uint16_t* shares) const;

  // The arc's live speeds, as they count beside its `usual` cost.
  void append_live(ArcId arc, Cost usual, const Case* ruling, int share, Stretches& stretches) const;

 private:
  static double ruled_speed(double typical, const Case& ruling, Cost stored);
  Access admission(const Case& ruling) const;
  InForce in_force(const OpeningHours& hours, ZoneId time_zone, Period period) const;

  const TimedMap& map_;
  SharedOutlook source_;
  const Outlook& outlook_;
  Calendar calendar_;
  VehicleKind vehicle_;
  std::vector<SharedLayer> zones_;
  Instant now_;
};

inline std::int32_t TimedRoads::duration_of(ArcId arc, const Case* ruling, const std::uint16_t* shares) const {
  const Cost& stored = map_.network.arcs[arc].cost;
  double speed = ruling != nullptr ? ruling->speed : 0;
  if (shares != nullptr && map_.speeds.on_arcs[arc].best != 0) {
    const auto [pattern, best, limit] = map_.speeds.on_arcs[arc];
    const double typical = std::min<double>(best * (shares[pattern] * (1.0 / TypicalSpeeds::kFullShare)), limit);
    speed = ruling != nullptr ? ruled_speed(typical, *ruling, stored) : typical;
  }
  if (speed == 0) return stored.duration;
  return static_cast<std::int32_t>(
      std::clamp<double>(std::rint(stored.distance * ticks_per_decimetre(speed)), 1, kHeaviestArc));
}

}  // namespace waymark
