#include "engine/graph/shapes.h"

namespace waymark {

Label Shapes::label(ArcId arc) const {
  const auto letters = geometry->names[geometry->name_ids[extents[segment_of(arc)].way]];
  std::array<std::string_view, 5> parts;
  std::string_view rest(letters.data(), letters.size());
  for (std::string_view& part : parts) {
    part = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  }
  return {parts[0], parts[1], parts[is_forward(arc) ? 3 : 4], parts[2]};
}

}  // namespace waymark
