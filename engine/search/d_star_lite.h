#pragma once

#include <optional>
#include <vector>

#include "engine/base/id_map.h"
#include "engine/graph/inbound.h"
#include "engine/search/landmarks.h"
#include "engine/search/meter.h"
#include "engine/search/path.h"
#include "engine/search/queue.h"
#include "engine/weighting/weighting.h"
#include "waymark/algorithm.h"

namespace waymark {

// Koenig and Likhachev's D* Lite: an A* from the targets towards the sources, guided by landmarks, which keeps its
// labels from one search to the next and repairs only those that a change has made wrong and that matter. For one
// thread.
//
// Labels are whole costs. A move may weigh nothing but always has a length, so no cycle can keep stale labels alive.
class DStarLite {
 public:
  // The landmarks' bounds must hold for the roads. Both must stay alive until `change_roads` has returned.
  DStarLite(const Inbound& inbound, const Weighting& weighting, const Landmarks& landmarks)
      : inbound_(inbound), weighting_(&weighting), landmarks_(&landmarks) {}

  // To other costs on the same network.
  void change_roads(const Weighting& weighting, const Landmarks& landmarks);

  // The lightest path from any source to any target. If the meter throws, the next call goes on from there.
  std::optional<Path> search(Seeds sources, Seeds targets, Meter meter, SearchStats& stats);

 private:
  static constexpr std::uint32_t kIdle = UINT32_MAX;

  // A vertex waits in the queue while its two costs differ.
  struct Label {
    Cost settled = kUnreachable;  // To the targets.
    Cost offered = kUnreachable;  // The least of a step plus what is settled beyond it.
    std::uint32_t key = kIdle;    // Of its live queue entry.
  };

  // Along a move, or else into a target.
  struct Step {
    Cost cost;  // All the way.
    const Move* move;
    std::size_t target;
  };

  Cost settled_cost(VertexId vertex) const;
  Step best_step(VertexId vertex) const;
  std::pair<Cost, std::size_t> best_source(Seeds sources) const;

  std::uint32_t key_of(VertexId vertex, const Label& label) const;
  void offer(VertexId vertex, Cost cost);
  void reconsider(VertexId vertex) { offer(vertex, best_step(vertex).cost); }
  void settle(VertexId vertex);

  void aim_at(Seeds sources, Seeds targets);
  void change_targets(Seeds targets);
  void renew_keys();

  const Inbound& inbound_;
  const Weighting* weighting_;
  const Landmarks* landmarks_;
  std::vector<Seed> targets_;
  std::optional<LandmarkBounds> aim_;  // At the last sources. Without it, the queue's keys are out of date.
  Weight drift_ = 0;  // How far the aim has moved. Adding it to new keys keeps old ones from being too high.
  SparseMap<VertexId, Label> labels_;
  std::size_t label_count_ = 0;
  Queue<VertexId> queue_;
};

}  // namespace waymark
