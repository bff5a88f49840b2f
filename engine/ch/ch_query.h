#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/ch/climb.h"

namespace waymark {

// A point-to-point query in three steps, of which a caller takes as many as it needs.
// Its memory does not grow with the graph.
class ChQuery {
 public:
  explicit ChQuery(const Hierarchy* hierarchy) : hierarchy_(*hierarchy) {}

  // The least weight from any source to any target, or kInfinity.
  Weight search(Seeds sources, Seeds targets);

  struct Path {
    Cost cost;  // With both seeds'.
    Rank first;
    Rank last;
  };

  // After a search that succeeded: picks the cheapest of the lightest paths, as ChTable does.
  Path choose_path();

  // After `choose_path`: the payloads of the path's original edges, valid until the next call.
  std::span<const std::uint32_t> unpack();

  Climb& climb(Direction direction) { return direction == Direction::kForward ? forward_ : backward_; }

  void add_to(SearchStats& stats);

 private:
  // One place in the path being unpacked.
  struct Link {
    std::uint32_t next;
    std::uint32_t payload;
  };

  // One that is yet to be unpacked: where its halves lie, and its place.
  struct Shortcut {
    std::uint32_t record;
    std::uint32_t first;
    std::uint32_t second;
    std::uint32_t link;
  };

  void place(const Record::Halves& halves, std::uint32_t link);
  void meet_at(Rank rank);
  void climb_top(Climb& climb, Direction direction, std::span<const Hub> starts, std::span<const Hub> ends);

  const Hierarchy& hierarchy_;
  Climb forward_;
  Climb backward_;
  Weight top_weight_ = kInfinity;  // Of the lightest path through the top.
  std::vector<Hub> entries_;       // Where such paths enter the top,
  std::vector<Hub> exits_;         // and where they leave it.
  Cost best_ = kUnreachable;
  Rank summit_ = kNone<Rank>;
  std::vector<EdgeId> edges_;
  std::vector<Link> links_ = std::vector<Link>(64);
  std::vector<Shortcut> shortcuts_ = std::vector<Shortcut>(2 * links_.size());
  std::size_t shortcut_count_ = 0;
  std::vector<std::uint32_t> payloads_;
};

}  // namespace waymark
