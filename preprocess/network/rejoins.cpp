#include "preprocess/network/rejoins.h"

#include <algorithm>
#include <set>

namespace waymark {
namespace {

// Bounds the work. An interchange and its parallel lanes lie well within it.
constexpr std::size_t kMostBypassArcs = 400;

bool is_carriageway(const Network& network, ArcId id) {
  const Arc& arc = network.arcs[id];
  const bool is_express = arc.road_class == road_class_of("motorway") || arc.road_class == road_class_of("trunk");
  return is_express && arc.is_open() && !arc.is_link && !arc.has(Arc::kRoundabout) &&
         !network.arcs[opposite(id)].is_usually_open();
}

class RejoinFinder {
 public:
  RejoinFinder(const Network& network, ArcId before_exit, const TurnTimes::Rejoin& rules,
               std::vector<PenalisedSequence>& found)
      : network_(network), rules_(rules), found_(found), path_{before_exit} {}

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
    if (to_metres(length) > rules_.within_m || std::ranges::count_if(exits, is_ahead) != 1) return;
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
        found_.push_back({path_, rules_.seconds});
      } else if (!is_carriageway(network_, out) && to_metres(length + network_.length(out)) <= rules_.within_m &&
                 to_metres(now_crossed) <= rules_.other_roads_m) {
        extend(length + network_.length(out), now_crossed);
      }
      path_.pop_back();
    }
  }

  const Network& network_;
  const TurnTimes::Rejoin& rules_;
  std::vector<PenalisedSequence>& found_;
  ArcSequence path_;
  std::set<ArcId> ahead_;
  std::size_t tried_ = 0;
};

}  // namespace

void find_rejoins(const Network& network, const TurnTimes::Rejoin& rules, std::vector<PenalisedSequence>& found) {
  if (rules.seconds == 0) return;
  for (const ArcId arc : network.arcs.ids()) {
    if (is_carriageway(network, arc)) RejoinFinder(network, arc, rules, found).run();
  }
}

}  // namespace waymark
