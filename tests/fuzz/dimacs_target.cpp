#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <string>

#include "engine/base/text_file.h"
#include "preprocess/dimacs/dimacs_reader.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {
namespace {

// What the two files hold, and how much of it one read gives.
struct {
  std::string_view coordinates;
  std::string_view arcs;
  std::size_t piece_size = 1;
} dimacs_input;

// The lightest weight from one vertex to another.
using Weights = std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t>;

// A second reading, which trusts the file.
Weights weights_in(std::string_view arcs) {
  Weights weights;
  std::istringstream lines{std::string(arcs)};
  for (std::string line; std::getline(lines, line);) {
    char letter = 0;
    std::int64_t tail = 0;
    std::int64_t head = 0;
    std::int64_t weight = 0;
    if (!(std::istringstream(line) >> letter >> tail >> head >> weight) || letter != 'a' || tail == head) continue;
    std::int64_t& lightest = weights.try_emplace({tail, head}, weight).first->second;
    lightest = std::min(lightest, weight);
  }
  return weights;
}

Weights weights_in(const RoadMap& map) {
  Weights weights;
  for (const WayId way : map.way_ids.ids()) {
    const std::span<const NodeId> ends = map.way_nodes[way];
    const WayRules& rules = map.rules.at(0).ways[way];
    for (const std::size_t side : {0, 1}) {
      if (rules.access[side] == Access::kClosed) continue;
      require(rules.duration[side] >= 0 && rules.duration[side] <= kHeaviestArc);
      require(
          weights.try_emplace({map.node_ids[ends[side]], map.node_ids[ends[1 - side]]}, rules.duration[side]).second);
    }
  }
  return weights;
}

// The error's message, or nothing if the graph was read, and rightly.
std::string read_in_pieces(std::size_t piece_size) {
  dimacs_input.piece_size = piece_size;
  try {
    const RoadMap map = read_dimacs(std::array{InputFile{"map.co", InputFile::Format::kDimacsCoordinates},
                                               InputFile{"map.gr", InputFile::Format::kDimacsArcs}});
    require(map.node_ids.size() == map.locations.size());
    for (const Location place : map.locations) require(is_on_earth(place.degrees()));
    require(weights_in(map) == weights_in(dimacs_input.arcs));
    return {};
  } catch (const Error& error) {
    require_error(error, ErrorCode::kBadInput);
    return error.what();
  }
}

}  // namespace

// The .co file, a `|`, and the .gr file.
void fuzz_dimacs(std::string_view bytes) {
  dimacs_input.coordinates = bytes.substr(0, bytes.find('|'));
  dimacs_input.arcs = bytes.substr(std::min(bytes.size(), dimacs_input.coordinates.size() + 1));
  require(read_in_pieces(bytes.size()) == read_in_pieces(5));
}

}  // namespace waymark::fuzz

// The fuzzer links these in place of the real ones, to leave out libosmium's decompression.
namespace waymark {

Error InputFile::error(std::string_view cause) const {
  return {ErrorCode::kBadInput, path.string().append(": ").append(cause)};
}

void InputFile::read(const std::function<bool(std::string_view)>& on_piece) const {
  if (!is_dimacs()) return static_cast<void>(on_piece(read_file(path, 1)));
  const auto& [coordinates, arcs, piece_size] = fuzz::dimacs_input;
  const std::string_view content = format == Format::kDimacsArcs ? arcs : coordinates;
  for (std::size_t start = 0; start < content.size() && on_piece(content.substr(start, piece_size));)
    start += piece_size;
}

}  // namespace waymark
