#include "preprocess/network/rejoins.h"

#include <algorithm>
#include <set>

namespace waymark {
namespace {

// These bound the search, in decimetres and arcs. An interchange and its parallel lanes lie well within them.
constexpr std::int64_t kLongestBypass = 40'000;
constexpr std::int64_t kLongestCrossing = 1500;  // On the road or roundabout between two slip roads.
constexpr std::size_t kMostBypassArcs = 400;

bool is_carriageway(const Network& network, ArcId id) {
  const Arc& arc = network.arcs[id];
  const bool is_express = arc.road_class == road_class_of("motorway") || arc.road_class == road_class_of("trunk");
  return is_express && arc.is_open() && !arc.is_link && !arc.has(Arc::kRoundabout) &&
         !network.arcs[opposite(id)].is_open();
}

class RejoinFinder {
 public:
  RejoinFinder(const Network& network, ArcId before_exit, double penalty_s, std::vector<PenalisedSequence>& found)
      : network_(network), penalty_s_(penalty_s), found_(found), path_{before_exit} {}

  void run() && {
    const auto exits = network_.exits[network_.arcs[path_.front()].to];
    if (std::ranges::none_of(exits,
                             [&](ArcId exit) { return network_.arcs[exit].is_link && network_.arcs[exit].is_open(); }))
      return;
    mark_ahead(path_.front(), 0);
    extend(0, 0);
  }

 private:
  // As far as one carriageway leads on.
  void mark_ahead(ArcId in, std::int64_t length) {
    const auto exits = network_.exits[network_.arcs[in].to];
    const auto is_ahead = [&](ArcId arc) { return is_carriageway(network_, arc); };
    if (length > kLongestBypass || std::ranges::count_if(exits, is_ahead) != 1) return;
    const ArcId next = *std::ranges::find_if(exits, is_ahead);
    if (ahead_.insert(next).second) mark_ahead(next, length + network_.length(next));
  }

  void extend(std::int64_t length, std::int64_t crossed) {
    const ArcId in = path_.back();
    for (const ArcId out : network_.exits[network_.arcs[in].to]) {
      const Arc& arc = network_.arcs[out];
      const bool comes_back =
          std::ranges::any_of(path_, [&](ArcId earlier) { return network_.arcs[earlier].to == arc.to; });
      if (!arc.is_open() || comes_back || (path_.size() == 1 && !arc.is_link) || ++tried_ > kMostBypassArcs) continue;
      const std::int64_t now_crossed = crossed + (arc.is_link ? 0 : network_.length(out));
      path_.push_back(out);
      if (ahead_.contains(out)) {
        found_.push_back({path_, penalty_s_});
      } else if (!is_carriageway(network_, out) && length + network_.length(out) <= kLongestBypass &&
                 now_crossed <= kLongestCrossing) {
        extend(length + network_.length(out), now_crossed);
      }
      path_.pop_back();
    }
  }

  const Network& network_;
  double penalty_s_;
  std::vector<PenalisedSequence>& found_;
  ArcSequence path_;
  std::set<ArcId> ahead_;
  std::size_t tried_ = 0;
};

}  // namespace

void find_rejoins(const Network& network, double penalty_s, std::vector<PenalisedSequence>& found) {
  if (penalty_s == 0) return;
  for (const ArcId arc : network.arcs.ids()) {
    if (is_carriageway(network, arc)) RejoinFinder(network, arc, penalty_s, found).run();
  }
}

}  // namespace waymark
