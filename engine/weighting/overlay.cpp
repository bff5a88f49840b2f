#include "engine/weighting/overlay.h"

#include <cmath>
#include <set>

namespace waymark {
namespace {

class ArcOverlay {
 public:
  explicit ArcOverlay(Stretches& result) : result_(result) {}

  // Both are of one arc.
  void add(Cost usual, std::span<const Stretch> live, std::span<const SpeedCap> caps) {
    usual_ = usual;
    const ArcId arc = caps.front().arc;
    if (live.empty() && caps.size() == 1) return add_part({arc, caps[0].from, caps[0].to}, nullptr, caps[0].kmh);
    bounds_.clear();
    for (const Stretch& stretch : live)
      bounds_.insert(bounds_.end(), {{stretch.from, true, INFINITY}, {stretch.to, false, INFINITY}});
    for (const SpeedCap& cap : caps)
      bounds_.insert(bounds_.end(), {{cap.from, true, cap.kmh}, {cap.to, false, cap.kmh}});
    std::ranges::sort(bounds_, {}, &Bound::offset);
    std::multiset<float> in_force;
    for (std::size_t i = 0; i + 1 < bounds_.size(); ++i) {
      const auto [from, begins, kmh] = bounds_[i];
      begins ? in_force.insert(kmh) : in_force.erase(in_force.find(kmh));
      while (!live.empty() && live.front().to <= from) live = live.subspan(1);
      if (from == bounds_[i + 1].offset || in_force.empty()) continue;
      add_part({arc, from, bounds_[i + 1].offset}, !live.empty() && live.front().from <= from ? live.data() : nullptr,
               *in_force.begin());
    }
  }

 private:
  struct Bound {
    std::int32_t offset;
    bool begins;
    float kmh;
  };

  // `live` is null, or covers the part.
  void add_part(Stretch part, const Stretch* live, float kmh) {
    if (kmh == 0 || (live != nullptr && live->is_closed())) {
      part.duration = Stretch::kClosed;
      return result_.push_back(part);
    }
    const double length = part.to - part.from;
    const double uncapped = live != nullptr ? live->duration * length / (live->to - live->from)
                                            : (share_up_to(usual_, part.to) - share_up_to(usual_, part.from)).duration;
    const double capped = length / kTicksPerMetre * 3.6 / kmh * kTicksPerSecond;
    if (live == nullptr && capped <= uncapped) return;
    part.duration =
        static_cast<std::int32_t>(std::clamp<double>(std::round(std::max(capped, uncapped)), 1, kHeaviestArc));
    result_.push_back(part);
  }

  Stretches& result_;
  Cost usual_{};
  std::vector<Bound> bounds_;
};

}  // namespace

Stretches overlaid(const Stretches& live, std::span<const SpeedCap> caps,
                   const std::function<Cost(ArcId)>& usual_cost) {
  Stretches result;
  result.reserve(live.size() + caps.size());
  ArcOverlay overlay(result);
  auto next = live.begin();
  for (auto first = caps.begin(), last = first; first != caps.end(); first = last) {
    const ArcId arc = first->arc;
    last = std::find_if(first, caps.end(), [&](const SpeedCap& cap) { return cap.arc != arc; });
    for (; next != live.end() && next->arc < arc; ++next) result.push_back(*next);
    const auto past = std::find_if(next, live.end(), [&](const Stretch& stretch) { return stretch.arc != arc; });
    overlay.add(usual_cost(arc), {next, past}, {first, last});
    next = past;
  }
  result.insert(result.end(), next, live.end());
  return result;
}

LiveStretches overlaid(const Network& network, const LiveStretches& live, std::span<const SpeedCap> caps) {
  if (caps.empty()) return live;
  std::vector<ArcId> arcs;
  Stretches beneath;
  for (const SpeedCap& cap : caps) {
    if (arcs.empty() || arcs.back() != cap.arc)
      std::ranges::copy(live->on(arcs.emplace_back(cap.arc)), std::back_inserter(beneath));
  }
  auto result = std::make_shared<StretchMap>(*live);
  result->replace(arcs, overlaid(beneath, caps, [&](ArcId arc) { return network.arcs[arc].cost; }));
  return result;
}

}  // namespace waymark
