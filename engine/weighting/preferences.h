#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>

#include "engine/weighting/area_layer.h"

namespace waymark {

// What entering a private or destination-only road adds to a route's weight, without factors.
inline constexpr Cost kEntryPenalty = {360'000, 0, 0};

// A factor on weights. It rounds up, so that the products on a path's parts add up to no less than that on the whole.
class Factor {
 public:
  explicit Factor(double factor);

  Weight operator()(Weight weight) const {
    return static_cast<Weight>(std::min<std::int64_t>((weight * millionths_ + kOne - 1) / kOne, kHeaviestArc));
  }
  double value() const { return static_cast<double>(millionths_) / kOne; }

 private:
  static constexpr std::int64_t kOne = 1'000'000;
  std::int64_t millionths_;
};

// Throws unless it is in range. `subject` begins the message.
void check_factor(double factor, std::string_view subject);

// A vehicle's `factors`, by what the network knows of a road.
struct RoadFactors {
  static constexpr std::array<std::pair<std::string_view, unsigned>, 4> kKinds = {
      {{"toll", Arc::kToll}, {"tunnel", Arc::kTunnel}, {"unpaved", Arc::kUnpaved}, {"truck_route", Arc::kTruckRoute}}};

  // Throws for an unknown name or a factor out of range.
  explicit RoadFactors(const std::map<std::string, double>& by_name = {});

  std::array<double, kRoadClasses.size()> of_class{};
  std::array<double, kKinds.size()> of_kind{};

  friend bool operator==(const RoadFactors&, const RoadFactors&) = default;
};

// What a request's factors, areas and zones do to weights. Durations are none of its business.
class Preferences {
 public:
  // A layer that is only sometimes in force counts as it is at best.
  struct Layer {
    SharedLayer areas;
    InForce state = InForce::kAlways;

    friend bool operator==(const Layer&, const Layer&) = default;
  };

  // Tells whether a layer with hours is in force.
  using StateOf = std::function<InForce(const AreaLayer&)>;

  // A part of an arc, with its weight without preferences.
  struct Part {
    ArcId arc;
    RoadClass road_class;
    unsigned kinds;  // The arc's flags, as they hold for the vehicle.
    std::int32_t from;
    std::int32_t to;
    Weight weight_before;  // From the arc's start.
    Weight weight;
  };

  Preferences() = default;
  Preferences(const RoadFactors& factors, std::vector<Layer> layers);

  // The same at another time.
  Preferences under(const StateOf& state_of) const;

  bool empty() const { return layers_.empty() && factors_ == RoadFactors(); }
  std::span<const Layer> layers() const { return layers_; }

  // No road's weight is multiplied by less. It is at most 1.
  Factor least_factor() const { return least_factor_; }

  // It grows with the largest factor, so that none makes a private road worth cutting through.
  Weight entry_penalty() const { return entry_penalty_; }

  // For entering a destination-only area. Even under the largest factors, a few of them fit a path's weight.
  Weight area_penalty() const;

  // Those of consecutive parts add up exactly. `state_of` may be null, and else overrules the layers' own states.
  Weight weight_of(const Part& part, const StateOf* state_of) const;

  bool has_entrances() const;
  bool has_entrance_on(ArcId arc) const;

  // Whether the two weigh all roads alike, but for those that `append_arcs_unlike` lists for one or the other.
  bool is_like(const Preferences& other) const {
    return factors_ == other.factors_ && entry_penalty_ == other.entry_penalty_;
  }
  void append_arcs_unlike(const Preferences& other, std::vector<ArcId>& arcs) const;

  std::size_t bytes_beyond(const Preferences& other) const;

 private:
  RoadFactors factors_;
  std::vector<Layer> layers_;
  Factor least_factor_{1};
  Weight entry_penalty_ = kEntryPenalty.weight;
};

}  // namespace waymark
