#pragma once

#include <algorithm>
#include <deque>

#include "engine/routing/vehicle_key.h"

namespace waymark {

// The work that searches have done for want of a hierarchy, for the latest vehicles. For one thread at a time.
class Debts {
 public:
  void add(const ResolvedVehicle& vehicle, std::uint64_t settled) {
    if (const auto debt = find(vehicle); debt != debts_.end()) {
      debt->settled += settled;
      return;
    }
    if (debts_.size() == kMostDebts) debts_.pop_front();
    debts_.push_back({vehicle.profile, vehicle.key, settled});
  }

  // Whether it comes to what customizing would take.
  bool is_due(const ResolvedVehicle& vehicle) {
    const auto debt = find(vehicle);
    return debt != debts_.end() && debt->settled >= vehicle.profile->info().vertices / kVerticesPerSettled;
  }

  void forget(const ResolvedVehicle& vehicle) {
    if (const auto debt = find(vehicle); debt != debts_.end()) debts_.erase(debt);
  }

 private:
  static constexpr std::size_t kMostDebts = 256;

  // Customizing takes about as long as a guided search that settles one vertex in so many.
  static constexpr std::size_t kVerticesPerSettled = 4;

  struct Debt {
    const ProfileData* profile;
    VehicleKey key;
    std::uint64_t settled;
  };

  std::deque<Debt>::iterator find(const ResolvedVehicle& vehicle) {
    return std::ranges::find_if(
        debts_, [&](const Debt& debt) { return debt.profile == vehicle.profile && debt.key == vehicle.key; });
  }

  std::deque<Debt> debts_;  // The latest last.
};

}  // namespace waymark
