#include "engine/graph/network.h"

namespace waymark {

Cost Network::cost_up_to(ArcId arc, std::int32_t offset) const {
  const Cost& whole = arcs[arc].cost;
  const auto share = [&](std::int64_t value) {
    return static_cast<std::int32_t>((value * offset + whole.distance / 2) / whole.distance);
  };
  return {share(whole.weight), share(whole.duration), offset};
}

}  // namespace waymark
