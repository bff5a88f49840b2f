#include "engine/graph/network.h"

namespace waymark {

Cost share_up_to(Cost whole, std::int32_t offset) {
  const auto share = [&](std::int64_t value) {
    return static_cast<std::int32_t>((value * offset + whole.distance / 2) / whole.distance);
  };
  return {share(whole.weight), share(whole.duration), offset};
}

Label Shapes::label(ArcId arc) const {
  const auto letters = names[name_ids[segment_of(arc)]];
  std::array<std::string_view, 5> parts;
  std::string_view rest(letters.data(), letters.size());
  for (std::string_view& part : parts) {
    part = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  }
  return {parts[0], parts[1], parts[is_forward(arc) ? 3 : 4], parts[2]};
}

}  // namespace waymark
