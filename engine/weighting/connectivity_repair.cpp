// Connectivity after a change of a few roads.

#include <algorithm>
#include <optional>

#include "engine/base/id_map.h"
#include "engine/weighting/connectivity.h"

namespace waymark {
namespace {

// A search that has seen so many vertices has most likely seen all of a large component.
constexpr std::size_t kFirstLook = 3000;

// Searches may see this share of the graph, or at least so many vertices, before reading all of it is quicker.
constexpr std::size_t kVerticesPerSeen = 4;
constexpr std::size_t kLeastAllowance = 30'000;
constexpr std::size_t kSeenPerTail = 256;  // Of a move that has opened or closed, if those are scattered.

// Calls `visit(tail, move)` for each move along the arc, open or not.
template <class Visit>
void for_each_move_along(const Network& network, ArcId arc, const Visit& visit) {
  for (const VertexId tail : network.vertices_at(network.from(arc))) {
    for (const Move& move : network.moves[tail]) {
      if (move.arc == arc) visit(tail, move);
    }
  }
}

// A vertex, with the junction that it lies at.
struct Site {
  VertexId vertex;
  JunctionId junction;
};

// Tells whether a vertex leads to a large component, or backwards is reached from one, by searching around it.
class Prospector {
 public:
  // Each vertex seen takes one from the allowance. Once that is spent, the answers mean nothing.
  Prospector(const Weighting& weighting, std::size_t& allowance)
      : weighting_(weighting), network_(weighting.network()), allowance_(allowance) {}

  bool joins(Site start, Direction direction) {
    auto& known = known_[index(direction)];
    if (const bool* answer = known.find(start.vertex)) return *answer;
    seen_ = {{start, 0}};
    positions_.clear();
    positions_.find_or_add(start.vertex).first = 0;
    ball_ = {};
    for (std::size_t next = 0, next_look = kFirstLook; allowance_ > 0; --allowance_) {
      if (expand(next++, direction)) return true;
      const bool is_whole = next == seen_.size();
      if (next < next_look && !is_whole) continue;
      next_look *= 2;
      if (note_large_piece(direction)) return true;
      if (!is_whole) continue;
      for (const Seen& seen : seen_) known.find_or_add(seen.site.vertex).first = false;
      break;
    }
    return false;
  }

  // Appends those of the sites that do not join, and all others whose every way in `direction` ends at such.
  void append_stranded(std::vector<Site> sites, Direction direction, std::vector<Site>& stranded) {
    SparseMap<VertexId, bool> tried;
    while (!sites.empty() && allowance_ > 0) {
      const Site site = sites.back();
      sites.pop_back();
      if (!tried.find_or_add(site.vertex).second || joins(site, direction)) continue;
      stranded.push_back(site);
      allowance_ -= std::min<std::size_t>(allowance_, 1);
      for_each_neighbour(site, opposite(direction), [&](Site neighbour, ArcId /*arc*/) { sites.push_back(neighbour); });
    }
  }

 private:
  struct Seen {
    Site site;
    std::uint32_t parent;
  };

  template <class Visit>
  void for_each_neighbour(Site site, Direction direction, const Visit& visit) const {
    if (direction == Direction::kForward) {
      for (const Move& move : network_.moves[site.vertex]) {
        if (weighting_.is_open(move)) visit(Site{move.head, network_.arcs[move.arc].to}, move.arc);
      }
      return;
    }
    for (const ArcId exit : network_.exits[site.junction]) {
      for_each_move_along(network_, opposite(exit), [&](VertexId tail, const Move& move) {
        if (move.head == site.vertex && weighting_.is_open(move)) visit(Site{tail, network_.arcs[exit].to}, move.arc);
      });
    }
  }

  // Tells whether the vertex has a neighbour that is known to join.
  bool expand(std::size_t position, Direction direction) {
    bool joins = false;
    for_each_neighbour(seen_[position].site, direction, [&](Site neighbour, ArcId arc) {
      if (const bool* answer = known_[index(direction)].find(neighbour.vertex)) {
        joins |= *answer;
        return;
      }
      const auto [place, is_new] = positions_.find_or_add(neighbour.vertex);
      if (is_new) {
        place = static_cast<std::uint32_t>(seen_.size());
        seen_.push_back({neighbour, static_cast<std::uint32_t>(position)});
      }
      ball_.items.push_back({id_at<VertexId>(place), static_cast<Weight>(index(segment_of(arc)))});
    });
    ball_.close_list("edges");
    if (joins) note_way_to(position, direction);
    return joins;
  }

  void note_way_to(std::size_t position, Direction direction) {
    for (;; position = seen_[position].parent) {
      known_[index(direction)].find_or_add(seen_[position].site.vertex).first = true;
      if (position == 0) return;
    }
  }

  // What is a large component among the vertices seen is part of one in the whole graph.
  bool note_large_piece(Direction direction) {
    if (ball_.items.size() < Connectivity::kSmallestLargePiece) return false;
    Graph graph = ball_;
    graph.first.resize(seen_.size() + 1, graph.first.back());
    const Components pieces = strong_components(graph);
    std::vector<std::pair<std::uint32_t, SegmentId>> members;
    for (const VertexId tail : graph.ids()) {
      for (const Edge& edge : graph[tail]) {
        if (pieces.of_vertex[edge.head] == pieces.of_vertex[tail])
          members.emplace_back(pieces.of_vertex[tail], static_cast<SegmentId>(edge.cost));
      }
    }
    const std::vector<std::uint32_t> large = large_pieces(std::move(members));
    if (large.empty()) return false;
    std::size_t nearest = 0;
    for (std::size_t position = seen_.size(); position-- > 0;) {
      if (pieces.of_vertex[id_at<VertexId>(position)] != large.front()) continue;
      for (auto& known : known_) known.find_or_add(seen_[position].site.vertex).first = true;
      nearest = position;
    }
    note_way_to(nearest, direction);
    return true;
  }

  const Weighting& weighting_;
  const Network& network_;
  std::size_t& allowance_;
  std::array<SparseMap<VertexId, bool>, 2> known_;  // By Direction.

  // Of the breadth-first search in hand.
  std::vector<Seen> seen_;
  SparseMap<VertexId, std::uint32_t> positions_;
  Graph ball_;  // Between positions in `seen_`. In place of a weight, an edge has its segment.
};

// The tails and the heads of those moves from `tails` that are open in just the first weighting.
std::array<std::vector<Site>, 2> ends_of_lost_moves(std::span<const VertexId> tails, const Weighting& with,
                                                    const Weighting& without) {
  const Network& network = with.network();
  std::array<std::vector<Site>, 2> ends;
  for (const VertexId tail : tails) {
    for (const Move& move : network.moves[tail]) {
      if (!with.is_open(move) || without.is_open(move)) continue;
      ends[index(Direction::kForward)].push_back({tail, network.from(move.arc)});
      ends[index(Direction::kBackward)].push_back({move.head, network.arcs[move.arc].to});
    }
  }
  return ends;
}

// A vertex that led to a large component and no longer does still leads to the tail of some move that has closed. That
// tail is stranded too, as is all on the way there. An opening is the same backwards in time.
std::optional<Connectivity> repair(Connectivity connectivity, const Weighting& before, const Weighting& after) {
  const Network& network = after.network();
  std::size_t allowance = std::max(network.moves.size() / kVerticesPerSeen, kLeastAllowance);
  const std::vector<VertexId> tails = after.vertices_opening_unlike(before);
  if (tails.size() > allowance / kSeenPerTail) return std::nullopt;

  Prospector now(after, allowance);
  Prospector then(before, allowance);
  std::vector<Site> changed;
  for (const auto& [prospector, with, without] :
       {std::tuple(&now, &before, &after), std::tuple(&then, &after, &before)}) {
    auto ends = ends_of_lost_moves(tails, *with, *without);
    for (const Direction direction : {Direction::kForward, Direction::kBackward})
      prospector->append_stranded(std::move(ends[index(direction)]), direction, changed);
  }

  // A turn onto an arc counts even if the arc itself is cut.
  for (const VertexId tail : tails) changed.push_back({tail, network.junction_of(tail)});
  for (const auto [vertex, junction] : changed) {
    for (const Move& onto : network.moves[vertex]) {
      bool is_enterable = false;
      for_each_move_along(network, onto.arc, [&, at = junction](VertexId tail, const Move& move) {
        is_enterable = is_enterable || (after.access().turns[network.position(move)] != AccessFlags::Turn::kBarred &&
                                        now.joins({tail, at}, Direction::kBackward));
      });
      connectivity.set(onto.arc, Connectivity::kEnterable, is_enterable);
    }
    for (const ArcId exit : network.exits[junction]) {
      if (network.arcs[opposite(exit)].head == vertex)
        connectivity.set(opposite(exit), Connectivity::kEscapes, now.joins({vertex, junction}, Direction::kForward));
    }
  }
  return allowance > 0 ? std::optional(std::move(connectivity)) : std::nullopt;
}

}  // namespace

Connectivity find_connectivity(const Weighting& weighting, const Connectivity& earlier, const Weighting& before) {
  if (std::optional<Connectivity> repaired = repair(earlier, before, weighting)) return std::move(*repaired);
  Connectivity found = find_connectivity(weighting);
  found.arcs.share_with(earlier.arcs);
  return found;
}

}  // namespace waymark
