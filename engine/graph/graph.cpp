#include "engine/graph/graph.h"

#include <algorithm>

namespace waymark {
namespace {

// Tarjan's algorithm with an explicit stack: a road network is deeper than the call stack.
class ComponentFinder {
 public:
  explicit ComponentFinder(const Graph& graph) : graph_(graph), lowest_(graph.size(), kUnseen) {
    components_.of_vertex.assign(graph.size(), kUnseen);
  }

  Components run() && {
    for (const VertexId root : graph_.ids()) {
      if (lowest_[root] == kUnseen) enter(root);
      while (!calls_.empty()) step();
    }
    return std::move(components_);
  }

 private:
  static constexpr std::uint32_t kUnseen = UINT32_MAX;

  struct Call {
    VertexId vertex;
    std::uint32_t next_edge;
    std::uint32_t order;
  };

  void enter(VertexId vertex) {
    lowest_[vertex] = seen_;
    calls_.push_back({vertex, 0, seen_++});
    open_.push_back(vertex);
  }

  void step() {
    Call& call = calls_.back();
    for (const auto edges = graph_[call.vertex]; call.next_edge < edges.size(); ++call.next_edge) {
      const VertexId head = edges[call.next_edge].head;
      if (lowest_[head] == kUnseen) return enter(head);
      if (components_.of_vertex[head] == kUnseen) lowest_[call.vertex] = std::min(lowest_[call.vertex], lowest_[head]);
    }
    if (lowest_[call.vertex] == call.order) close_component(call.vertex);
    calls_.pop_back();
  }

  void close_component(VertexId root) {
    const auto component = static_cast<std::uint32_t>(components_.sizes.size());
    std::uint32_t size = 0;
    while (components_.of_vertex[root] == kUnseen) {
      components_.of_vertex[open_.back()] = component;
      open_.pop_back();
      ++size;
    }
    components_.sizes.push_back(size);
  }

  const Graph& graph_;
  IdArray<VertexId, std::uint32_t> lowest_;
  Array<Call> calls_;
  Array<VertexId> open_;
  std::uint32_t seen_ = 0;
  Components components_;
};

}  // namespace

Graph reversed(const Graph& graph) {
  return group_into_lists<VertexId, Edge>(graph.size(), [&](const auto& add) {
    for (const VertexId tail : graph.ids()) {
      for (const Edge& edge : graph[tail]) add(edge.head, Edge{tail, edge.cost});
    }
  });
}

Components strong_components(const Graph& graph) { return ComponentFinder(graph).run(); }

}  // namespace waymark
