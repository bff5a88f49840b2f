#include "engine/labels/hub_labels.h"

#include <ranges>

#include "engine/base/pool.h"
#include "engine/labels/cone.h"

namespace waymark {

HubLabels::HubLabels(const UpwardGraph& graph, std::span<const std::uint32_t> order, const SeedsOf& seeds_of,
                     const Workers& workers, const Meter& meter)
    : labels_{Array<HubLabel>(order.size()), Array<HubLabel>(order.size())},
      batches_(order.size() / CostVector::kSize + 1) {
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
      std::array<HubLabel, CostVector::kSize> made;
      batches_[begin / CostVector::kSize][index(direction)] = HubLabel::store(cone->find_hubs(direction), made);
      for (std::size_t slot = 0; slot < stops.size(); ++slot) labels_[index(direction)][stops[slot]] = made[slot];
    }
  });
}

std::size_t HubLabels::bytes() const {
  std::size_t bytes = bytes_of(labels_[0], labels_[1], batches_);
  for (const HubLabel::Storage& storage : std::views::join(batches_))
    bytes += bytes_of(storage.groups, storage.weights, storage.measures);
  return bytes;
}

}  // namespace waymark
