#include "engine/graph/network.h"

namespace waymark {

Cost share_up_to(Cost whole, std::int32_t offset) {
  const auto share = [&](std::int64_t value) {
    return static_cast<std::int32_t>((value * offset + whole.distance / 2) / whole.distance);
  };
  return {share(whole.weight), share(whole.duration), offset};
}

}  // namespace waymark
