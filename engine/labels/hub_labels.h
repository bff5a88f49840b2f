#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/base/workers.h"
#include "engine/labels/hub_label.h"
#include "engine/labels/upward_graph.h"
#include "engine/search/meter.h"
#include "engine/search/seed.h"

namespace waymark {

// Hub labels for a set of stops alone: the cost between any two, as the hierarchy's table has it, without a search.
// Safe to use from many threads.
class HubLabels {
 public:
  using SeedsOf = std::function<std::vector<Seed>(std::size_t stop, Direction direction)>;

  // `order` has each stop once. The nearer its neighbours lie to each other, the quicker this is.
  HubLabels(const UpwardGraph& graph, std::span<const std::uint32_t> order, const SeedsOf& seeds_of,
            const Workers& workers, const Meter& meter);

  std::size_t size() const { return labels_[0].size(); }
  const HubLabel& of(std::size_t stop, Direction direction) const { return labels_[index(direction)][stop]; }

  Cost between(std::size_t from, std::size_t to) const {
    return join_(of(from, Direction::kForward), of(to, Direction::kBackward));
  }

  std::size_t bytes() const;

 private:
  std::array<Array<HubLabel>, 2> labels_;  // By Direction.
  LabelStore store_;
  HubLabel::Join join_ = HubLabel::choose_join();
};

}  // namespace waymark
