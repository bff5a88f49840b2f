#include "preprocess/partition/fronts.h"

#include <algorithm>

#include "engine/cch/metric.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// A closure has one block customized again, and those above it.
constexpr std::size_t kLargestBlock = 1024;  // Vertices.

class FrontLayout {
 public:
  explicit FrontLayout(const Network& network) : network_(network), degrees_(network.moves.size(), {0, 0}) {
    places_.resize(network.moves.size());
    order_.reserve(network.moves.size());
    for (const VertexId tail : network.moves.ids()) {
      degrees_[tail].out = static_cast<std::uint16_t>(network.moves[tail].size());
      for (const Move& move : network.moves[tail]) ++degrees_[move.head].in;
    }
  }

  Dissection run(SeparatorTree tree) && {
    add_front(tree, 0, true);
    release(tree);
    auto moves = moves_by_front();
    Array<Dissection::Input> inputs;
    inputs.reserve(moves.items.size());
    for (const FrontId front : fronts_.ids()) {
      add_border(front, moves[front], &Ends::tail, entrances_);
      add_border(front, moves[front], &Ends::head, exits_);
      for (const Ends& ends : moves[front]) {
        inputs.push_back(
            {ends.move, index_in(front, entrances_[front], ends.tail), index_in(front, exits_[front], ends.head)});
      }
    }
    return {Packed<std::size_t, VertexId>(order_),
            Stored<VertexId, Dissection::Place>(std::move(places_)),
            Stored<FrontId, Dissection::Front>(std::move(fronts_)),
            StoredLists(std::move(entrances_)),
            StoredLists(std::move(exits_)),
            Stored<std::size_t, std::uint32_t>(std::move(moves.first)),
            Packed<std::size_t, Dissection::Input>(inputs),
            std::move(first_front_)};
  }

 private:
  struct Degree {
    std::uint16_t in;
    std::uint16_t out;
  };

  struct Ends {
    std::uint32_t move;
    Depth tail;
    Depth head;
  };

  FrontId add_front(SeparatorTree& tree, std::size_t first_depth, bool ends_block) {
    const std::size_t end_depth = first_depth + tree.vertices.size();
    if (end_depth >= Dissection::kDepths) throw Error(ErrorCode::kTooBig, "the graph is too dense for a hierarchy");
    std::array<FrontId, 2> children = {kNone<FrontId>, kNone<FrontId>};
    for (std::size_t i = 0; i < tree.children.size(); ++i)
      children[i] = add_front(tree.children[i], end_depth, tree.size > kLargestBlock);

    const auto id = id_at<FrontId>(fronts_.size());
    for (std::size_t i = 0; i < tree.children.size(); ++i) fronts_[children[i]].parent = id;
    fronts_.push_back({static_cast<std::uint32_t>(order_.size()), static_cast<Depth>(tree.vertices.size()),
                       static_cast<Depth>(end_depth), kNone<FrontId>, children,
                       id_at<BlockId>(first_front_.size() - 1)});
    if (ends_block) first_front_.push_back(id_at<FrontId>(fronts_.size()));
    // Those that join the fewest others go first.
    std::ranges::sort(tree.vertices, {}, [&](VertexId vertex) {
      return std::pair(std::size_t{degrees_[vertex].in} * degrees_[vertex].out, vertex);
    });
    for (const VertexId vertex : tree.vertices) {
      places_[vertex] = {id, static_cast<std::uint32_t>(order_.size())};
      order_.push_back(vertex);
    }
    return id;
  }

  Lists<FrontId, Ends> moves_by_front() const {
    const auto depth = [&](Dissection::Place place) { return fronts_[place.front].depth_of(place.position); };
    return group_into_lists<FrontId, Ends>(fronts_.size(), [&](const auto& add) {
      for (const VertexId tail : network_.moves.ids()) {
        for (const Move& move : network_.moves[tail]) {
          const Dissection::Place from = places_[tail];
          const Dissection::Place to = places_[move.head];
          add(std::min(from.front, to.front),
              Ends{static_cast<std::uint32_t>(network_.position(move)), depth(from), depth(to)});
        }
      }
    });
  }

  void add_border(FrontId id, std::span<const Ends> moves, Depth Ends::*end, Lists<FrontId, Depth>& borders) {
    const Dissection::Front& front = fronts_[id];
    border_.clear();
    for (const Ends& ends : moves) border_.push_back(ends.*end);
    for (const FrontId child : front.children) {
      if (child != kNone<FrontId>) border_.insert(border_.end(), borders[child].begin(), borders[child].end());
    }
    std::erase_if(border_, [&](Depth depth) { return depth >= front.end_depth - front.size; });
    std::ranges::sort(border_);
    borders.items.insert(borders.items.end(), border_.begin(), std::unique(border_.begin(), border_.end()));
    borders.close_list("border vertices");
  }

  Depth index_in(FrontId id, std::span<const Depth> border, Depth depth) const {
    const int own = depth - (fronts_[id].end_depth - fronts_[id].size);
    return static_cast<Depth>(std::ranges::lower_bound(border, depth) - border.begin() + std::max(own, 0));
  }

  const Network& network_;
  IdArray<VertexId, Degree> degrees_;
  std::vector<Depth> border_;
  // What the Dissection is made of.
  Array<VertexId> order_;
  IdArray<VertexId, Dissection::Place> places_;
  IdArray<FrontId, Dissection::Front> fronts_;
  Lists<FrontId, Depth> entrances_;
  Lists<FrontId, Depth> exits_;
  Array<FrontId> first_front_ = {FrontId{}};
};

}  // namespace

Dissection lay_out_fronts(const Network& network, SeparatorTree tree) {
  if (std::max(network.arcs.size(), network.moves.size()) >= Via::kIdLimit)
    throw Error(ErrorCode::kTooBig, "the map needs more arcs or vertices than 31-bit ids can name");
  return FrontLayout(network).run(std::move(tree));
}

}  // namespace waymark
