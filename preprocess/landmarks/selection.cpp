#include "preprocess/landmarks/selection.h"

#include <algorithm>
#include <random>

namespace waymark {
namespace {

// A piece this many times smaller than the largest gets no landmarks of its own.
constexpr std::uint32_t kNegligibleRatio = 32;
constexpr std::size_t kVerticesPerBlock = 16'384;

// A tree of lightest paths from a root, within the root's strongly connected piece.
struct Tree {
  struct Node {
    VertexId vertex;
    std::uint32_t parent;  // Its position in `nodes`, which is before this one's.
  };

  Array<Node> nodes;
  IdArray<VertexId, Weight> weights;
};

class Selection {
 public:
  Selection(const Graph& graph, const Components& components, const OneToAll& one_to_all, std::size_t count,
            const Workers& workers)
      : graph_(graph),
        components_(components),
        one_to_all_(one_to_all),
        count_(count),
        row_size_(Landmarks::row_size(count)),
        workers_(workers),
        random_(graph.size()) {
    landmarks_.vertices.assign(count, kNone<VertexId>);
    landmarks_.rows.assign(graph.size() * row_size_, 0);
  }

  Landmarks run(const Progress& progress) && {
    Tree tree = grow_tree(random_root());
    // The first half is chosen knowing little of the others, so it is chosen once more at the end.
    const std::size_t choices = count_ + count_ / 2;
    for (std::size_t choice = 0; choice < choices; ++choice) {
      const std::size_t i = choice % count_;
      if (choice >= count_) forget(i);
      landmarks_.vertices[i] = worst_served_leaf(tree);
      // The next tree does not depend on this landmark.
      workers_.both([&] { fill_columns(i); }, [&] { tree = grow_tree(random_root()); });
      progress(static_cast<double>(choice + 1) / static_cast<double>(choices));
    }
    return std::move(landmarks_);
  }

 private:
  VertexId random_root() {
    const std::uint32_t smallest = std::ranges::max(components_.sizes) / kNegligibleRatio;
    while (true) {
      const auto vertex = id_at<VertexId>(random_() % graph_.size());
      if (components_.sizes[components_.of_vertex[vertex]] >= smallest) return vertex;
    }
  }

  Tree grow_tree(VertexId root) const {
    Tree tree = {.weights = one_to_all_.weights(root, Direction::kForward)};
    std::vector<bool> reached(graph_.size());
    std::vector<Tree::Node> pending = {{root, 0}};
    tree.nodes.reserve(components_.sizes[components_.of_vertex[root]]);
    reached[index(root)] = true;
    while (!pending.empty()) {
      const auto position = static_cast<std::uint32_t>(tree.nodes.size());
      const VertexId tail = tree.nodes.emplace_back(pending.back()).vertex;
      pending.pop_back();
      for (const auto& [head, cost] : graph_[tail]) {
        if (tree.weights[tail] + cost != tree.weights[head] || reached[index(head)] ||
            components_.of_vertex[head] != components_.of_vertex[root])
          continue;
        reached[index(head)] = true;
        pending.push_back({head, position});
      }
    }
    return tree;
  }

  // How far each vertex's bound from the root falls short.
  IdArray<VertexId, Weight> shortfalls(const Tree& tree) const {
    const Seed root = {tree.nodes.front().vertex, {}};
    const LandmarkBounds bounds(landmarks_, {&root, 1}, {&root, 1});
    IdArray<VertexId, Weight> shortfalls(graph_.size());
    workers_.for_blocks(graph_.size(), kVerticesPerBlock, [&](std::size_t begin, std::size_t end) {
      for (const VertexId vertex : IdRange(id_at<VertexId>(begin), id_at<VertexId>(end))) {
        shortfalls[vertex] = tree.weights[vertex] - bounds.bounds(vertex).from_sources;
      }
    });
    return shortfalls;
  }

  // Finds the subtree without a landmark whose shortfalls add up to most, and follows its heaviest branches down.
  VertexId worst_served_leaf(const Tree& tree) const {
    constexpr std::int64_t kHasLandmark = -1;
    const IdArray<VertexId, Weight> own = shortfalls(tree);
    std::vector<bool> is_landmark(graph_.size());
    for (const VertexId landmark : landmarks_.vertices) {
      if (landmark != kNone<VertexId>) is_landmark[index(landmark)] = true;
    }
    Array<std::int64_t> sums(tree.nodes.size(), 0);
    for (std::size_t i = tree.nodes.size(); i-- > 1;) {
      const auto [vertex, parent] = tree.nodes[i];
      sums[i] = sums[i] == kHasLandmark || is_landmark[index(vertex)] ? kHasLandmark : sums[i] + own[vertex];
      sums[parent] = sums[i] == kHasLandmark || sums[parent] == kHasLandmark ? kHasLandmark : sums[parent] + sums[i];
    }
    // The nodes are in depth-first order: a subtree is the run that follows its root.
    auto at = static_cast<std::size_t>(std::ranges::max_element(sums) - sums.begin());
    Array<std::uint32_t> heaviest_child(tree.nodes.size(), 0);
    for (std::size_t i = at + 1; i < tree.nodes.size() && tree.nodes[i].parent >= at; ++i) {
      std::uint32_t& heaviest = heaviest_child[tree.nodes[i].parent];
      if (heaviest == 0 || sums[i] > sums[heaviest]) heaviest = static_cast<std::uint32_t>(i);
    }
    while (heaviest_child[at] != 0) at = heaviest_child[at];
    return tree.nodes[at].vertex;
  }

  Weight* columns(VertexId vertex, std::size_t landmark) {
    return &landmarks_.rows[index(vertex) * row_size_ + 2 * landmark];
  }

  void forget(std::size_t landmark) {
    landmarks_.vertices[landmark] = kNone<VertexId>;
    for (const VertexId vertex : graph_.ids()) std::fill_n(columns(vertex, landmark), 2, 0);
  }

  void fill_columns(std::size_t landmark) {
    const auto to = one_to_all_.weights(landmarks_.vertices[landmark], Direction::kBackward);
    const auto from = one_to_all_.weights(landmarks_.vertices[landmark], Direction::kForward);
    for (const VertexId vertex : graph_.ids()) {
      Weight* const pair = columns(vertex, landmark);
      pair[0] = to[vertex];
      pair[1] = -from[vertex];
    }
  }

  const Graph& graph_;
  const Components& components_;
  const OneToAll& one_to_all_;
  std::size_t count_;
  std::size_t row_size_;
  const Workers& workers_;
  std::mt19937_64 random_;
  Landmarks landmarks_;
};

}  // namespace

Landmarks select_landmarks(const Graph& graph, const Components& components, const OneToAll& one_to_all,
                           std::size_t count, const Workers& workers, const Progress& progress) {
  if (count == 0) return {};
  return Selection(graph, components, one_to_all, count, workers).run(progress);
}

}  // namespace waymark
