#include "engine/tour/posed_tour.h"

#include <algorithm>
#include <bit>

namespace waymark {
namespace {

constexpr std::int64_t kEndless = INT64_MAX / 4;
constexpr std::size_t kMostBranches = 200'000;

// Branch and bound over the orders. Held and Karp's programme on the poses gives the bound, but not the answer: it
// takes the shortest way through the stops, where the vehicle takes the lightest.
class PosedSearch {
 public:
  PosedSearch(const PosedTrip& trip, Tour order, Meter meter)
      : trip_(trip), stops_(order.size()), poses_(trip.first_pose.back()), best_(std::move(order)), meter_(meter) {}

  Tour run() && {
    Ways ways = start_at(best_.front());
    for (std::size_t i = 1; i < stops_; ++i) ways = extend(ways, best_[i]);
    least_ = length_at_end(ways);

    const Stops all = bit(stops_) - 1;
    find_bounds(trip_.keeps_first ? all ^ bit(first_) : all);
    for (std::size_t first = 0; first < stops_; ++first) {
      tour_ = {first};
      if ((!trip_.keeps_first || first == first_) && may_come_next(first, all))
        branch(start_at(first), all ^ bit(first));
    }
    return std::move(best_);
  }

 private:
  using Stops = std::size_t;  // A bit for each.

  // The lightest way to a pose, through the stops so far.
  struct Way {
    std::int64_t weight;
    std::int64_t length;
    std::size_t row;

    bool is_lighter_than(const Way& other) const {
      return std::pair(weight, length) < std::pair(other.weight, other.length);
    }
  };
  using Ways = std::vector<Way>;

  static Stops bit(std::size_t stop) { return Stops{1} << stop; }
  static std::size_t lowest(Stops stops) { return static_cast<std::size_t>(std::countr_zero(stops)); }
  static Way lightest(const Ways& ways) { return *std::ranges::min_element(ways, &Way::is_lighter_than); }

  PosedTrip::Leg leg(std::size_t row, std::size_t pose) const { return trip_.legs[row * poses_ + pose]; }
  Ways start_at(std::size_t stop) const { return {{0, 0, poses_ + stop}}; }
  bool may_come_next(std::size_t stop, Stops left) const {
    return !trip_.keeps_last || stop != last_ || left == bit(stop);
  }

  Ways extend(const Ways& ways, std::size_t stop) const {
    Ways next;
    for (std::size_t pose = trip_.first_pose[stop]; pose < trip_.first_pose[stop + 1]; ++pose) {
      Way best = {kEndless, 0, pose};
      for (const Way& way : ways) {
        const auto [weight, length] = leg(way.row, pose);
        const Way longer = {way.weight + weight, way.length + length, pose};
        if (weight < kInfinity && longer.is_lighter_than(best)) best = longer;
      }
      if (best.weight < kEndless) next.push_back(best);
    }
    if (next.empty()) return next;
    const std::int64_t heaviest = lightest(next).weight + trip_.most_behind;
    std::erase_if(next, [&](const Way& way) { return way.weight > heaviest; });
    return next;
  }

  std::int64_t length_at_end(const Ways& ways) const {
    const Ways last = trip_.returns ? extend(ways, first_) : ways;
    return last.empty() ? kEndless : lightest(last).length;
  }

  // The shortest way from a pose to `stop`, and on by `rest`, which goes by pose.
  std::int64_t shortest_through(std::size_t from, std::size_t stop, const std::int64_t* rest) const {
    std::int64_t least = kEndless;
    for (std::size_t pose = trip_.first_pose[stop]; pose < trip_.first_pose[stop + 1]; ++pose) {
      if (const auto [weight, length] = leg(from, pose); weight < kInfinity)
        least = std::min(least, length + rest[pose]);
    }
    return least;
  }

  std::int64_t shortest_rest(std::size_t from, Stops left) const {
    if (left == 0) return trip_.returns ? shortest_through(from, first_, std::vector<std::int64_t>(poses_).data()) : 0;
    std::int64_t least = kEndless;
    for (Stops rest = left; rest != 0; rest &= rest - 1) {
      if (const std::size_t stop = lowest(rest); may_come_next(stop, left))
        least = std::min(least, shortest_through(from, stop, &bounds_[(left ^ bit(stop)) * poses_]));
    }
    return least;
  }

  void find_bounds(Stops movable) {
    bounds_.resize(bit(stops_) * poses_);
    for (Stops left = 0; left < movable; ++left) {
      if ((left & ~movable) != 0) continue;
      if (left % 1024 < 2) meter_.check_in();
      for (Stops done = movable ^ left; done != 0; done &= done - 1) {
        for (std::size_t pose = trip_.first_pose[lowest(done)]; pose < trip_.first_pose[lowest(done) + 1]; ++pose)
          bounds_[left * poses_ + pose] = shortest_rest(pose, left);
      }
    }
  }

  void branch(const Ways& ways, Stops left) {
    if (left == 0) {
      if (const std::int64_t length = length_at_end(ways); length < least_) {
        least_ = length;
        best_ = tour_;
      }
      return;
    }
    if (++branches_ % 1024 == 0) meter_.check_in();
    std::vector<std::pair<std::int64_t, std::size_t>> next;  // A bound, and the stop.
    for (Stops rest = left; rest != 0; rest &= rest - 1) {
      const std::size_t stop = lowest(rest);
      if (!may_come_next(stop, left)) continue;
      std::int64_t bound = kEndless;
      for (const Way& way : extend(ways, stop))
        bound = std::min(bound, way.length + bounds_[(left ^ bit(stop)) * poses_ + way.row]);
      next.emplace_back(bound, stop);
    }
    std::ranges::sort(next);
    for (const auto& [bound, stop] : next) {
      if (bound >= least_ || branches_ > kMostBranches) return;
      tour_.push_back(stop);
      branch(extend(ways, stop), left ^ bit(stop));
      tour_.pop_back();
    }
  }

  const PosedTrip& trip_;
  std::size_t stops_;
  std::size_t poses_;
  Tour best_;
  std::size_t first_ = best_.front();
  std::size_t last_ = best_.back();
  Meter meter_;
  std::int64_t least_ = kEndless;
  std::vector<std::int64_t> bounds_;  // By the stops that are left, and then by pose.
  Tour tour_;
  std::size_t branches_ = 0;
};

}  // namespace

Tour best_posed_tour(const PosedTrip& trip, Tour order, Meter meter) {
  return PosedSearch(trip, std::move(order), meter).run();
}

}  // namespace waymark
