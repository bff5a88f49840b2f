#include "engine/labels/hub_labels.h"

#include <ranges>

#include "engine/base/pool.h"
#include "engine/labels/cone.h"

namespace waymark {

HubLabels::HubLabels(const UpwardGraph& graph, std::span<const std::uint32_t> order, const SeedsOf& seeds_of,
                     const Workers& workers, const Meter& meter)
    : labels_{Array<HubLabel>(order.size()), Array<HubLabel>(order.size())} {
  Pool<Cone> cones;
  workers.for_blocks(order.size(), CostVector::kSize, [&](std::size_t begin, std::size_t end) {
    meter.check_in();
    const auto stops = order.subspan(begin, end - begin);
    std::array<std::vector<std::vector<Seed>>, 2> seeds;
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      for (const std::uint32_t stop : stops) seeds[index(direction)].push_back(seeds_of(stop, direction));
    }
    const auto cone = cones.borrow();
    cone->gather(graph, {seeds[0], seeds[1]});
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      const auto& hubs = cone->find_hubs(direction);
      for (std::size_t slot = 0; slot < stops.size(); ++slot)
        labels_[index(direction)][stops[slot]] = store_.add(hubs[slot]);
    }
  });
}

std::size_t HubLabels::bytes() const {
  std::size_t bytes = bytes_of(labels_[0], labels_[1]);
  for (const HubLabel& label : std::views::join(labels_)) bytes += label.bytes;
  return bytes;
}

}  // namespace waymark
