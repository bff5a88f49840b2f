#include "engine/graph/graph.h"

#include <algorithm>

namespace waymark {
namespace {

// Tarjan's algorithm in Pearce's form, which needs one number for each vertex: its place among the open ones, and
// then its component, counted down from the largest value. The stack is explicit, because roads run deep.
class ComponentFinder {
 public:
  explicit ComponentFinder(const Graph& graph)
      : graph_(graph), numbers_(graph.size(), kUnseen), calls_(graph.size() + 1) {
    open_.reserve(graph.size());
  }

  Components run() && {
    for (const VertexId root : graph_.ids()) {
      if (numbers_[root] == kUnseen) explore(root);
    }
    for (std::uint32_t& component : numbers_) component = UINT32_MAX - component;
    return {std::move(numbers_), std::move(sizes_)};
  }

 private:
  static constexpr std::uint32_t kUnseen = 0;

  struct Call {
    VertexId vertex;
    std::uint32_t next_edge;
    std::uint32_t lowest;
  };

  Call enter(VertexId vertex) {
    open_.push_back(vertex);
    numbers_[vertex] = static_cast<std::uint32_t>(open_.size());
    return {vertex, graph_.first[index(vertex)], numbers_[vertex]};
  }

  void explore(VertexId root) {
    Call call = enter(root);
    for (std::size_t depth = 0;;) {
      if (call.next_edge < graph_.first[index(call.vertex) + 1]) {
        const VertexId head = graph_.items[call.next_edge++].head;
        if (numbers_[head] == kUnseen) {
          calls_[depth++] = std::exchange(call, enter(head));
        } else {
          call.lowest = std::min(call.lowest, numbers_[head]);
        }
        continue;
      }
      if (call.lowest == numbers_[call.vertex]) close_component(call.lowest - 1);
      if (depth == 0) return;
      const std::uint32_t lowest = call.lowest;
      call = calls_[--depth];
      call.lowest = std::min(call.lowest, lowest);
    }
  }

  void close_component(std::size_t first) {
    for (const VertexId vertex : std::span(open_).subspan(first))
      numbers_[vertex] = UINT32_MAX - static_cast<std::uint32_t>(sizes_.size());
    sizes_.push_back(static_cast<std::uint32_t>(open_.size() - first));
    open_.resize(first);
  }

  const Graph& graph_;
  IdArray<VertexId, std::uint32_t> numbers_;
  Array<Call> calls_;
  Array<VertexId> open_;
  Array<std::uint32_t> sizes_;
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
