#include "preprocess/dimacs/dimacs_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>

namespace waymark {
namespace {

constexpr std::size_t kLongestLine = 1 << 16;

class Line {
 public:
  Line(const InputFile& file, std::size_t number, std::string_view text) : file_(file), number_(number), rest_(text) {}

  Error error(std::string_view cause) const { return file_.error(fmt::format("line {}: {}", number_, cause)); }

  // Empty at the end of the line.
  std::string_view word() {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
    const auto* start = std::find_if_not(rest_.begin(), rest_.end(), is_blank);
    const auto* end = std::find_if(start, rest_.end(), is_blank);
    rest_ = {end, rest_.end()};
    return {start, end};
  }

  std::int64_t integer(std::string_view what, std::int64_t low, std::int64_t high) {
    const std::string_view text = word();
    std::int64_t value = 0;
    const auto [end, fault] = std::from_chars(text.begin(), text.end(), value);
    if (fault != std::errc() || end != text.end() || value < low || value > high) {
      throw error(fmt::format("expected {} from {} to {}", what, low, high));
    }
    return value;
  }

 private:
  const InputFile& file_;
  std::size_t number_;
  std::string_view rest_;
};

// Calls `on_problem` for the one `p` line, which returns how many records follow, and `on_record` for each of those.
template <class OnProblem, class OnRecord>
void parse(const InputFile& file, std::string_view record_letter, const OnProblem& on_problem,
           const OnRecord& on_record) {
  std::size_t number = 0;
  std::int64_t announced = -1;
  std::int64_t records = 0;
  const auto on_line = [&](std::string_view text) {
    if (++number == 1 && text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    Line line(file, number, text);
    const std::string_view letter = line.word();
    if (letter.empty() || letter.front() == 'c') return;
    if (letter != (announced < 0 ? "p" : record_letter))
      throw line.error(fmt::format("expected a line that starts with {}", announced < 0 ? "p" : record_letter));
    if (announced < 0) {
      announced = on_problem(line);
    } else {
      on_record(line);
      ++records;
    }
    if (!line.word().empty()) throw line.error("too many fields");
  };
  std::string pending;
  file.read([&](std::string_view piece) {
    pending += piece;
    std::size_t start = 0;
    for (std::size_t end = 0; (end = pending.find('\n', start)) != std::string::npos; start = end + 1) {
      on_line(std::string_view(pending).substr(start, end - start));
    }
    pending.erase(0, start);
    if (pending.size() > kLongestLine) throw file.error(fmt::format("line {} is too long", number + 1));
    return true;
  });
  on_line(pending);
  if (records != announced)
    throw file.error(fmt::format("truncated or damaged: it announces {} records and holds {}", announced, records));
}

void read_coordinates(const InputFile& file, RoadMap& map) {
  std::int64_t count = 0;
  Array<std::pair<NodeId, Location>> places;  // The announced count is not trusted with memory.
  const auto on_problem = [&](Line& line) {
    if (line.word() != "aux" || line.word() != "sp" || line.word() != "co")
      throw line.error("expected `p aux sp co COUNT`");
    return count = line.integer("a vertex count", 0, INT32_MAX);
  };
  parse(file, "v", on_problem, [&](Line& line) {
    const auto node = id_at<NodeId>(line.integer("a vertex", 1, count) - 1);
    const auto lon = static_cast<std::int32_t>(line.integer("a longitude", -180'000'000, 180'000'000) * 10);
    const auto lat = static_cast<std::int32_t>(line.integer("a latitude", -90'000'000, 90'000'000) * 10);
    places.emplace_back(node, Location{lon, lat});
  });
  map.locations.assign(places.size(), kNowhere);
  for (const auto& [node, place] : places) {
    if (std::exchange(map.locations[node], place) != kNowhere)
      throw file.error(fmt::format("vertex {} appears twice", index(node) + 1));
  }
  map.node_ids.resize(places.size());
  std::iota(map.node_ids.begin(), map.node_ids.end(), 1);
}

struct DimacsArc {
  NodeId low;
  NodeId high;
  Weight weight;
  std::uint32_t downwards;  // 1 if it leads from `high` to `low`.

  friend auto operator<=>(const DimacsArc&, const DimacsArc&) = default;
};

Array<DimacsArc> read_arcs(const InputFile& file, std::int64_t vertex_count) {
  Array<DimacsArc> arcs;
  const auto on_problem = [&](Line& line) {
    if (line.word() != "sp") throw line.error("expected `p sp VERTICES ARCS`");
    if (line.integer("a vertex count", 0, INT32_MAX) != vertex_count) {
      throw line.error(fmt::format("the coordinate file has another number of vertices, {}", vertex_count));
    }
    return line.integer("an arc count", 0, UINT32_MAX);
  };
  parse(file, "a", on_problem, [&](Line& line) {
    const auto tail = id_at<NodeId>(line.integer("a vertex", 1, vertex_count) - 1);
    const auto head = id_at<NodeId>(line.integer("a vertex", 1, vertex_count) - 1);
    const auto weight = static_cast<Weight>(line.integer("a weight", 0, kHeaviestArc));
    if (tail != head) arcs.push_back({std::min(tail, head), std::max(tail, head), weight, head < tail ? 1U : 0U});
  });
  return arcs;
}

}  // namespace

Profile dimacs_profile() { return {.name = "graph", .top_speed_kmh = 1000, .turns = {.u_turns_anywhere = true}}; }

RoadMap read_dimacs(std::span<const InputFile> files) {
  const auto arc_file = std::ranges::find(files, InputFile::Format::kDimacsArcs, &InputFile::format);
  const auto coordinate_file = std::ranges::find(files, InputFile::Format::kDimacsCoordinates, &InputFile::format);
  if (files.size() != 2 || arc_file == files.end() || coordinate_file == files.end()) {
    throw std::ranges::find_if(files, &InputFile::is_dimacs)
        ->error("a DIMACS graph takes exactly two inputs: its .gr and its .co file");
  }
  RoadMap map;
  read_coordinates(*coordinate_file, map);
  Array<DimacsArc> arcs = read_arcs(*arc_file, static_cast<std::int64_t>(map.locations.size()));
  std::ranges::sort(arcs);

  // The arcs between two vertices become one way, with the lightest weight of each direction.
  auto& ways = map.rules.emplace_back().ways;
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    const DimacsArc& arc = arcs[i];
    if (i == 0 || arcs[i - 1].low != arc.low || arcs[i - 1].high != arc.high) {
      ways.emplace_back();
      map.way_ids.push_back(static_cast<std::int64_t>(ways.size()));
      map.way_nodes.items.insert(map.way_nodes.items.end(), {arc.low, arc.high});
      map.way_nodes.close_list("arcs");
    }
    if (std::exchange(ways.back().access[arc.downwards], Access::kOpen) == Access::kClosed)
      ways.back().duration[arc.downwards] = arc.weight;
  }
  map.names.close_list("names");
  map.way_names.assign(ways.size(), NameId{});
  return map;
}

}  // namespace waymark
