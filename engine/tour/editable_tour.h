#pragma once

#include "engine/tour/tour.h"

namespace waymark {

// A round trip under local search. An edit rewrites only the stops that it moves, and can be undone.
class EditableTour {
 public:
  EditableTour(const TourCosts& costs, Tour stops);

  std::int64_t cost() const { return cost_; }
  std::int64_t cost_after(std::size_t stop) const { return links_[stop].cost; }

  std::size_t next(std::size_t stop) const { return links_[stop].next; }
  std::size_t before(std::size_t stop) const { return later(stop, size() - 1); }
  std::size_t later(std::size_t stop, std::size_t steps) const { return stops_[wrapped(positions_[stop] + steps)]; }
  std::size_t steps(std::size_t from, std::size_t to) const {
    return wrapped(positions_[to] + size() - positions_[from]);
  }

  // What it adds to drive the run from `first` to `last` backwards.
  std::int64_t reversal_cost(std::size_t first, std::size_t last) const {
    return excess_[positions_[last]] - excess_[positions_[first]] +
           (positions_[last] < positions_[first] ? excess_.back() : 0);
  }

  // The run after `a` up to `b` changes places with the one after that up to `c`.
  void exchange(std::size_t a, std::size_t b, std::size_t c);
  // Turns round the run after `a` up to `b`.
  void reverse(std::size_t a, std::size_t b);

  // `undo` goes back to the last `keep`.
  void keep();
  void undo();

 private:
  struct Link {
    std::size_t next;
    std::int64_t cost;
    std::int64_t cost_back;
  };

  // Some stops in a row, which may go on past the last position with the first.
  struct Run {
    std::size_t first_position;
    std::size_t size;
  };

  std::size_t size() const { return stops_.size(); }
  std::size_t wrapped(std::size_t position) const { return position < size() ? position : position - size(); }

  // Copies the run after `a` up to `b` into `edited_`, and remembers it for `undo`.
  Run take(std::size_t a, std::size_t b);
  void put(Run run, const std::size_t* stops);
  void measure(std::size_t first_position, std::size_t end_position);

  const TourCosts& costs_;
  Tour stops_;
  std::vector<std::size_t> positions_;  // By stop.
  std::vector<Link> links_;             // By stop. Looking their costs up again would miss the cache.
  std::vector<std::int64_t> excess_;    // By position: what it adds to drive backwards from there to the first.
  std::int64_t cost_ = 0;
  std::vector<std::size_t> edited_;
  std::vector<Run> old_runs_;
  std::vector<std::size_t> old_stops_;  // Of those runs, end to end.
};

}  // namespace waymark
