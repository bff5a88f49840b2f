#pragma once

#include <memory>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/roads/permits.h"
#include "engine/roads/stretch.h"

namespace waymark {

// What entering a private or destination-only road adds to a route's weight.
inline constexpr Cost kEntryPenalty = {360'000, 0, 0};

// A network as one request meets it: with its vehicle, its avoided areas and the traffic in force.
// Costs are kUnreachable where the way is barred or closed.
class Roads {
 public:
  Roads(const Network& network, Permits permits) : network_(network), permits_(std::move(permits)) {}

  // Sets kCut and kLive in the permits anew.
  Roads(const Network& network, Permits permits, std::shared_ptr<const Stretches> live, Stretches avoided);

  const Network& network() const { return network_; }
  const Permits& permits() const { return permits_; }
  const std::shared_ptr<const Stretches>& live() const { return live_; }
  const Stretches& avoided() const { return avoided_; }

  // Whether the vehicle may use the arc at all. Parts of it may be closed even so.
  bool admits(ArcId arc) const { return !permits_.has(arc, Permits::kBarred); }
  bool is_open(ArcId arc, std::int32_t from, std::int32_t to) const;

  // Between two offsets. The costs of consecutive parts add up exactly to that of the whole.
  Cost cost(ArcId arc, std::int32_t from, std::int32_t to) const;

  Cost cost(ArcId arc) const {
    const bool is_plain = !permits_.has(arc, Permits::kBarred | Permits::kCut | Permits::kLive);
    return is_plain ? network_.arcs[arc].cost : cost(arc, 0, network_.length(arc));
  }

  // The move must be one of the network's own, not a copy.
  Cost turn_cost(const Move& move) const {
    const Permits::Turn turn = permits_.turns[network_.position(move)];
    if (turn == Permits::Turn::kBarred) return kUnreachable;
    const Cost cost = network_.turn_cost(move);
    return turn == Permits::Turn::kPenalised ? cost + kEntryPenalty : cost;
  }

  Cost cost(const Move& move) const { return capped(turn_cost(move) + cost(move.arc)); }

  // The cheapest move from `tail` to `head`, which must exist.
  const Move& best_move(VertexId tail, VertexId head) const;

  // One edge for each open move.
  Graph graph() const;

  // Whether the same moves are open in both, whatever they cost.
  bool opens_same_as(const Roads& other) const;

  // Includes the tail of every move whose cost differs in `other`.
  std::vector<VertexId> vertices_differing_from(const Roads& other) const;

  std::size_t bytes() const { return bytes_of(permits_.arcs, permits_.turns, avoided_); }

 private:
  Cost cost_up_to(ArcId arc, std::int32_t offset, std::span<const Stretch> live) const;

  const Network& network_;
  Permits permits_;
  std::shared_ptr<const Stretches> live_ = std::make_shared<Stretches>();
  Stretches avoided_;
};

}  // namespace waymark
