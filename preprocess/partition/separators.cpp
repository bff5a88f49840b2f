#include "preprocess/partition/separators.h"

#include <algorithm>

#include "preprocess/partition/bisection.h"

namespace waymark {
namespace {

constexpr std::size_t kLargestLeaf = 16;  // Vertices.

// Cells are cut one by one until each is this small a share of the whole. The rest is one task for each.
constexpr std::size_t kTasks = 64;

class Separation {
 public:
  Separation(const Network& network, const Workers& workers)
      : network_(network), workers_(workers), is_taken_(network.moves.size(), 0) {}

  SeparatorTree run(Cell whole, const Progress& progress) && {
    SeparatorTree root;
    const std::size_t task_size = whole.nodes.size() / kTasks;
    std::vector<Task> small;
    std::vector<Task> large;
    large.push_back({std::move(whole), &root});
    while (!large.empty()) {
      const Task task = std::move(large.back());
      large.pop_back();
      for (Task& half : split(task)) (half.cell.nodes.size() > task_size ? large : small).push_back(std::move(half));
      progress(std::min(0.5, static_cast<double>(small.size()) / (4 * kTasks)));
    }
    workers_.for_blocks(small.size(), 1,
                        [&](std::size_t i, std::size_t /*end*/) { finish(std::exchange(small[i], {})); });
    count_vertices(root);
    return root;
  }

 private:
  struct Task {
    Cell cell;
    SeparatorTree* tree;
  };

  static std::size_t count_vertices(SeparatorTree& tree) {
    tree.size = tree.vertices.size();
    for (SeparatorTree& child : tree.children) tree.size += count_vertices(child);
    return tree.size;
  }

  void finish(const Task& task) {
    for (const Task& half : split(task)) finish(half);
  }

  template <class Visit>
  void for_each_free_vertex(JunctionId junction, const Visit& visit) const {
    for (const VertexId vertex : network_.vertices_at(junction)) {
      if (is_taken_[vertex] == 0) visit(vertex);
    }
  }

  // Fills in the task's node of the tree, and returns the tasks for its children.
  std::vector<Task> split(const Task& task) {
    const Cell& cell = task.cell;
    std::vector<VertexId>& own = task.tree->vertices;
    for (const Cell::Node& node : std::span(cell.nodes).first(std::min(cell.nodes.size(), kLargestLeaf + 1)))
      for_each_free_vertex(node.junction, [&](VertexId vertex) { own.push_back(vertex); });
    if (cell.nodes.size() <= 1 || std::max(own.size(), cell.nodes.size()) <= kLargestLeaf) return {};

    Array<std::uint8_t> sides = bisect(cell, workers_);
    own = cover(cell, sides);
    for (const VertexId vertex : own) is_taken_[vertex] = 1;
    for (const std::uint32_t node : cell.ends.ids()) {
      bool is_needed = false;
      for_each_free_vertex(cell.nodes[node].junction, [&](VertexId /*vertex*/) { is_needed = true; });
      if (!is_needed) sides[node] = Cell::kDropped;
    }
    task.tree->children.resize(2);
    std::vector<Task> halves;
    for (const std::uint8_t side : {0, 1}) halves.push_back({cell.part(sides, side), &task.tree->children[side]});
    return halves;
  }

  // One end of every move across the cut. With turn costs their heads are fewest; without, those on one side.
  std::vector<VertexId> cover(const Cell& cell, std::span<const std::uint8_t> sides) const {
    std::array<std::vector<VertexId>, 3> choices;
    for (const std::uint32_t node : cell.ends.ids()) {
      for (const Cell::End& end : cell.ends[node]) {
        if (sides[end.other_node] == sides[node]) continue;
        for_each_free_vertex(cell.nodes[node].junction, [&](VertexId tail) {
          for (const Move& move : network_.moves[tail]) {
            if (network_.arcs[move.arc].to != cell.nodes[end.other_node].junction || is_taken_[move.head] != 0)
              continue;
            choices[0].push_back(move.head);
            choices[1 + sides[node]].push_back(tail);
            choices[2 - sides[node]].push_back(move.head);
          }
        });
      }
    }
    for (std::vector<VertexId>& vertices : choices) {
      std::ranges::sort(vertices);
      vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    }
    return std::move(*std::ranges::min_element(choices, {}, &std::vector<VertexId>::size));
  }

  const Network& network_;
  const Workers& workers_;
  IdArray<VertexId, std::uint8_t> is_taken_;  // By a separator. A task touches only its own junctions' vertices.
};

}  // namespace

SeparatorTree find_separators(const Network& network, Cell whole, const Workers& workers, const Progress& progress) {
  return Separation(network, workers).run(std::move(whole), progress);
}

}  // namespace waymark
