#include "preprocess/network/turn_rounds.h"

#include <algorithm>
#include <cmath>

namespace waymark {
namespace {

// Bounds the work where a map draws a thicket of tiny roads.
constexpr std::size_t kMostArcsTried = 200;

// The heading of a shorter piece is mostly the mapper's hand.
constexpr std::int32_t kShortestPiece = 40;  // Decimetres.

constexpr double kCornerDegrees = 120;

// A straight part of an arc.
struct StraightPiece {
  float heading;
  float after_m;  // From the arc's start to its own.
};

// Those that begin within `room_m` of each arc's start.
Lists<ArcId, StraightPiece> first_pieces(const Segments& segments, double room_m) {
  const auto& places = segments.shapes.geometry->points;
  Lists<ArcId, StraightPiece> pieces;
  for (const ArcId arc : segments.network.arcs.ids()) {
    const ArcPoints points(segments.shapes, arc);
    for (std::size_t start = 0, end = 1; end < points.size() && to_metres(points.offset(start)) < room_m; ++end) {
      const bool is_whole_arc = start == 0 && end + 1 == points.size();
      if (points.offset(end) - points.offset(start) < kShortestPiece && !is_whole_arc) continue;
      const double heading =
          bearing_degrees(places[points.point(start)].degrees(), places[points.point(end)].degrees());
      pieces.items.push_back({static_cast<float>(heading), static_cast<float>(to_metres(points.offset(start)))});
      start = end;
    }
    pieces.close_list("pieces");
  }
  return pieces;
}

class TurnRoundFinder {
 public:
  TurnRoundFinder(const Network& network, const Lists<ArcId, StraightPiece>& pieces, const TurnCosts& costs,
                  const TurnTimes::Round& rules, std::vector<PenalisedSequence>& found)
      : network_(network), pieces_(pieces), costs_(costs), rules_(rules), found_(found) {}

  void start_from(ArcId first) {
    if (!may_take(first)) return;
    path_ = {first};
    tried_ = 0;
    extend(0, false);
  }

 private:
  bool may_take(ArcId arc) const {
    const Arc& road = network_.arcs[arc];
    return road.is_open() && !road.has(Arc::kRoundabout) && !road.has(Arc::kFerry);
  }

  // The least distance from a piece of `in` to one of `out` that leads the other way. Infinite if there is none.
  double room_taken_m(ArcId in, ArcId out, double between_m) const {
    double least_m = INFINITY;
    for (const StraightPiece& back : pieces_[opposite(in)]) {
      for (const StraightPiece& ahead : pieces_[out]) {
        if (std::abs(turn_angle(back.heading, ahead.heading)) >= rules_.degrees)
          least_m = std::min(least_m, back.after_m + between_m + ahead.after_m);
      }
    }
    return least_m;
  }

  // Then the search from that arc finds it, in less room.
  bool turns_round_from_later_arc(ArcId out) const {
    double between_m = 0;
    for (std::size_t i = path_.size() - 1; i > 0; between_m += to_metres(network_.length(path_[i--]))) {
      if (room_taken_m(path_[i], out, between_m) < rules_.room_m) return true;
    }
    return false;
  }

  // Whether some other road at the junction, open or not, is as important as those that the turn joins. Any will do
  // at a sharp corner, as the bends of a road are drawn round.
  bool leaves_main_road(ArcId in, ArcId out) const {
    const auto rank = [&](ArcId arc) { return std::pair(network_.arcs[arc].road_class, network_.arcs[arc].is_link); };
    const bool is_corner =
        std::abs(turn_angle(pieces_[opposite(in)].front().heading, pieces_[out].front().heading)) >= kCornerDegrees;
    return std::ranges::any_of(network_.exits[network_.arcs[in].to], [&](ArcId other) {
      return other != out && other != opposite(in) && (is_corner || rank(other) <= std::max(rank(in), rank(out)));
    });
  }

  // `between_m` is the length of the path without its first arc.
  void extend(double between_m, bool has_left_main_road) {
    const ArcId in = path_.back();
    for (const ArcId out : network_.exits[network_.arcs[in].to]) {
      if (out == opposite(in) || !may_take(out) || ++tried_ > kMostArcsTried) continue;
      if (turns_round_from_later_arc(out)) continue;
      const double with_out_m = between_m + to_metres(network_.length(out));
      const double taken_m = room_taken_m(path_.front(), out, between_m);
      const bool turns_round = taken_m < rules_.room_m;
      if (!turns_round && with_out_m >= rules_.room_m) continue;
      const bool has_left = has_left_main_road || leaves_main_road(in, out);
      path_.push_back(out);
      if (!turns_round) {
        extend(with_out_m, has_left);
      } else if (has_left) {
        found_.push_back({path_, costs_.turn_round_s(path_.front(), out, taken_m)});
      }
      path_.pop_back();
    }
  }

  const Network& network_;
  const Lists<ArcId, StraightPiece>& pieces_;
  const TurnCosts& costs_;
  const TurnTimes::Round& rules_;
  std::vector<PenalisedSequence>& found_;
  ArcSequence path_;
  std::size_t tried_ = 0;
};

}  // namespace

void find_turn_rounds(const Segments& segments, const TurnCosts& costs, const TurnTimes::Round& rules,
                      const Workers& workers, std::vector<PenalisedSequence>& found) {
  if (rules.seconds == 0 || rules.room_m == 0) return;
  constexpr std::size_t kArcsPerBlock = 4096;
  const Lists<ArcId, StraightPiece> pieces = first_pieces(segments, rules.room_m);
  std::vector<std::vector<PenalisedSequence>> blocks(pieces.size() / kArcsPerBlock + 1);
  workers.for_blocks(pieces.size(), kArcsPerBlock, [&](std::size_t begin, std::size_t end) {
    TurnRoundFinder finder(segments.network, pieces, costs, rules, blocks[begin / kArcsPerBlock]);
    for (const ArcId arc : IdRange(id_at<ArcId>(begin), id_at<ArcId>(end))) finder.start_from(arc);
  });
  for (std::vector<PenalisedSequence>& block : blocks) std::ranges::move(block, std::back_inserter(found));
}

}  // namespace waymark
