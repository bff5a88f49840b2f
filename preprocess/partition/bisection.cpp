#include "preprocess/partition/bisection.h"

#include <algorithm>
#include <numbers>
#include <optional>

namespace waymark {
namespace {

// The share of the nodes, at each end of a line, that the cut must part.
constexpr double kTerminalShare = 0.25;

// Every search passes the large cells' cuts, so more lines are tried there, and at once.
constexpr std::size_t kSmallCell = 64;
constexpr std::size_t kLargeCell = 2000;

struct Cut {
  Array<std::uint8_t> sides;
  std::size_t segments = 0;

  double badness() const {
    const auto second = static_cast<double>(std::ranges::count(sides, 1));
    return static_cast<double>(segments) / (second * (static_cast<double>(sides.size()) - second));
  }
};

// Dinic's algorithm, with room for one unit on each segment.
class Flow {
 public:
  Flow(const Cell& cell, double angle)
      : ends_(cell.ends), roles_(cell.nodes.size(), Role::kInner), flow_(cell.ends.items.size(), 0) {
    choose_terminals(cell.nodes, static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)));
  }

  Cut least_cut() && {
    Cut cut;
    while (find_levels()) {
      next_end_.assign(ends_.first.begin(), ends_.first.end());
      for (const std::uint32_t source : frontier_) {
        while (augment_from(source)) ++cut.segments;
      }
    }
    cut.sides.resize(levels_.size());
    std::ranges::transform(levels_, cut.sides.begin(), [](std::uint32_t level) { return level == kUnseen ? 1 : 0; });
    return cut;
  }

 private:
  enum class Role : std::uint8_t { kInner, kSource, kSink };
  static constexpr std::uint32_t kUnseen = UINT32_MAX;

  void choose_terminals(std::span<const Cell::Node> nodes, float east, float north) {
    Array<std::pair<float, std::uint32_t>> line(nodes.size());
    for (std::uint32_t i = 0; i < nodes.size(); ++i) line[i] = {nodes[i].east * east + nodes[i].north * north, i};
    const auto count = std::max<std::ptrdiff_t>(1, std::lround(static_cast<double>(nodes.size()) * kTerminalShare));
    std::ranges::nth_element(line, line.begin() + count);
    std::ranges::nth_element(line.begin() + count, line.end() - count, line.end());
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      roles_[line.begin()[i].second] = Role::kSource;
      roles_[line.rbegin()[i].second] = Role::kSink;
    }
    const auto leads_out = [&](const Cell::End& end) { return roles_[end.other_node] != Role::kSource; };
    for (const std::uint32_t node : ends_.ids()) {
      if (roles_[node] == Role::kSource && std::ranges::any_of(ends_[node], leads_out)) frontier_.push_back(node);
    }
  }

  // Whether any sink can be reached. Paths to far sinks count too, which saves most of the rounds.
  bool find_levels() {
    levels_.resize(roles_.size());
    std::ranges::transform(roles_, levels_.begin(), [](Role role) { return role == Role::kSource ? 0 : kUnseen; });
    queue_ = frontier_;
    bool reaches_sink = false;
    for (std::size_t i = 0; i < queue_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      const std::uint32_t node = queue_[i];
      for (std::uint32_t end = ends_.first[node]; end < ends_.first[node + 1]; ++end) {
        const std::uint32_t next = ends_.items[end].other_node;
        if (levels_[next] != kUnseen || flow_[end] > 0) continue;
        if (roles_[next] == Role::kSink) {
          reaches_sink = true;
        } else {
          levels_[next] = levels_[node] + 1;
          queue_.push_back(next);
        }
      }
    }
    return reaches_sink;
  }

  bool augment_from(std::uint32_t source) {
    path_ = {source};
    while (!path_.empty() && roles_[path_.back()] != Role::kSink) {
      const std::uint32_t node = path_.back();
      const auto leads_on = [&](std::uint32_t end) {
        const std::uint32_t next = ends_.items[end].other_node;
        return flow_[end] <= 0 && (levels_[next] == levels_[node] + 1 || roles_[next] == Role::kSink);
      };
      std::uint32_t& end = next_end_[node];
      while (end < ends_.first[node + 1] && !leads_on(end)) ++end;
      if (end < ends_.first[node + 1]) {
        path_.push_back(ends_.items[end].other_node);
        continue;
      }
      path_.pop_back();
      if (!path_.empty()) ++next_end_[path_.back()];
    }
    if (path_.empty()) return false;
    path_.pop_back();
    for (const std::uint32_t node : path_) {
      ++flow_[next_end_[node]];
      --flow_[ends_.items[next_end_[node]].other_end];
    }
    return true;
  }

  const Lists<std::uint32_t, Cell::End>& ends_;
  Array<Role> roles_;
  Array<std::int8_t> flow_;        // By end: away from its node.
  Array<std::uint32_t> frontier_;  // The sources next to other nodes.
  Array<std::uint32_t> levels_;
  Array<std::uint32_t> queue_;
  Array<std::uint32_t> next_end_;
  Array<std::uint32_t> path_;
};

// Whole connected pieces, as evenly as their order allows; nothing if there is only one.
std::optional<Array<std::uint8_t>> part_pieces(const Cell& cell) {
  Array<std::uint8_t> sides(cell.nodes.size(), Cell::kDropped);
  std::array<std::size_t, 2> sizes{};
  Array<std::uint32_t> piece;
  for (const std::uint32_t root : cell.ends.ids()) {
    if (sides[root] != Cell::kDropped) continue;
    piece = {root};
    sides[root] = 0;
    for (std::size_t i = 0; i < piece.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      for (const Cell::End& end : cell.ends[piece[i]]) {
        if (std::exchange(sides[end.other_node], 0) == Cell::kDropped) piece.push_back(end.other_node);
      }
    }
    const std::uint8_t side = sizes[0] <= sizes[1] ? 0 : 1;
    for (const std::uint32_t node : piece) sides[node] = side;
    sizes[side] += piece.size();
  }
  // A few stray nodes are not worth a level of the tree, and go with any cut.
  constexpr std::size_t kStrayRatio = 16;
  return std::ranges::min(sizes) * kStrayRatio >= cell.nodes.size() ? std::optional(sides) : std::nullopt;
}

}  // namespace

Array<std::uint8_t> bisect(const Cell& cell, const Workers& workers) {
  if (auto sides = part_pieces(cell)) return std::move(*sides);
  const std::size_t size = cell.nodes.size();
  const std::size_t lines_if_not_small = size < kLargeCell ? 4 : 8;
  std::vector<Cut> cuts(size < kSmallCell ? 2 : lines_if_not_small);
  workers.for_blocks(cuts.size(), size < kLargeCell ? cuts.size() : 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      cuts[i] = Flow(cell, std::numbers::pi * static_cast<double>(i) / static_cast<double>(cuts.size())).least_cut();
  });
  return std::move(std::ranges::min_element(cuts, {}, &Cut::badness)->sides);
}

}  // namespace waymark
