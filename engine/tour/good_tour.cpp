#include <algorithm>
#include <numeric>
#include <random>

#include "engine/tour/tour.h"

namespace waymark {
namespace {

constexpr std::size_t kNeighbours = 10;
constexpr std::size_t kKicksPerStop = 8;
constexpr std::size_t kMostKickedStops = 6'000'000;  // Each kick costs time for every stop.
constexpr std::size_t kLongestKickedRun = 30;

// Two moves: exchanging neighbouring runs of stops, which keeps every direction, and reversing a run at its true cost.
class TourSearch {
 public:
  explicit TourSearch(const TourCosts& costs)
      : costs_(costs), size_(costs.size), position_(size_), ahead_(size_ + 1), back_(size_ + 1), is_pending_(size_) {
    for (std::size_t stop = 0; stop < size_; ++stop) {
      successors_.push_back(nearest(stop, [&](std::size_t other) { return costs(stop, other); }));
      predecessors_.push_back(nearest(stop, [&](std::size_t other) { return costs(other, stop); }));
    }
  }

  Tour run(Meter meter) && {
    start_greedily();
    for (std::size_t stop = 0; stop < size_; ++stop) look_at(stop);
    descend();
    Tour best = tour_;
    std::int64_t least = ahead_.back();
    for (std::size_t kicks = std::min(kKicksPerStop * size_, kMostKickedStops / size_); kicks > 0; --kicks) {
      meter.check_in();
      kick();
      descend();
      if (ahead_.back() <= least) {
        best = tour_;
        least = ahead_.back();
      } else {
        tour_ = best;
        measure();
      }
    }
    std::ranges::rotate(best, std::ranges::find(best, 0));
    return best;
  }

 private:
  template <class CostOf>
  std::vector<std::size_t> nearest(std::size_t stop, const CostOf& cost_of) const {
    std::vector<std::size_t> others(size_);
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, stop);
    const auto end = others.begin() + static_cast<std::ptrdiff_t>(std::min(kNeighbours, others.size()));
    std::ranges::partial_sort(others, end, {}, [&](std::size_t other) { return std::pair(cost_of(other), other); });
    return {others.begin(), end};
  }

  void start_greedily() {
    tour_.resize(size_);
    std::iota(tour_.begin(), tour_.end(), 0);
    for (auto next = tour_.begin() + 1; next != tour_.end(); ++next)
      std::iter_swap(next, std::ranges::min_element(next, tour_.end(), {},
                                                    [&](std::size_t stop) { return costs_(*std::prev(next), stop); }));
    out_.assign(size_, {size_, 0, 0});
    measure();
  }

  // Few links change at a time, and looking the others up again would miss the cache.
  void measure() {
    for (std::size_t i = 0; i < size_; ++i) {
      const std::size_t stop = tour_[i];
      const std::size_t next = tour_[i + 1 < size_ ? i + 1 : 0];
      if (out_[stop].next != next) out_[stop] = {next, costs_(stop, next), costs_(next, stop)};
      position_[stop] = i;
      ahead_[i + 1] = ahead_[i] + out_[stop].cost;
      back_[i + 1] = back_[i] + out_[stop].cost_back;
    }
  }

  std::size_t next(std::size_t stop) const { return out_[stop].next; }
  std::size_t before(std::size_t stop) const { return tour_[(position_[stop] == 0 ? size_ : position_[stop]) - 1]; }
  std::size_t steps(std::size_t from, std::size_t to) const {
    return position_[to] + (position_[to] < position_[from] ? size_ : 0) - position_[from];
  }

  // What it adds to drive the run from `first` to `last` backwards.
  std::int64_t reversal_cost(std::size_t first, std::size_t last) const {
    const auto excess = [&](std::size_t position) { return back_[position] - ahead_[position]; };
    return excess(position_[last]) - excess(position_[first]) +
           (position_[last] < position_[first] ? excess(size_) : 0);
  }

  void look_at(std::size_t stop) {
    if (!is_pending_[stop]) pending_.push_back(stop);
    is_pending_[stop] = true;
  }

  // Turns the tour so that it starts after `stop`, and notes the ends of the links that are about to go.
  Tour::iterator cut_after(std::size_t stop, std::initializer_list<std::size_t> other_tails) {
    for (const std::size_t tail : other_tails) {
      look_at(tail);
      look_at(next(tail));
    }
    look_at(stop);
    look_at(next(stop));
    std::ranges::rotate(tour_, tour_.begin() + static_cast<std::ptrdiff_t>(position_[next(stop)]));
    return tour_.begin();
  }

  // The run after `a` up to `b` changes places with the one after that up to `c`.
  void exchange(std::size_t a, std::size_t b, std::size_t c) {
    const auto first = cut_after(a, {b, c});
    std::rotate(first, first + static_cast<std::ptrdiff_t>(steps(a, b)),
                first + static_cast<std::ptrdiff_t>(steps(a, c)));
    measure();
  }

  bool improve_after(std::size_t a) {
    for (const std::size_t target : successors_[a]) {
      const std::int64_t gain = out_[a].cost - costs_(a, target);
      if (gain <= 0) break;
      if (gain + out_[target].cost - costs_(next(a), next(target)) - reversal_cost(next(a), target) > 0) {
        const auto first = cut_after(a, {target});
        std::reverse(first, first + static_cast<std::ptrdiff_t>(steps(a, target)));
        measure();
        return true;
      }
      const std::size_t b = before(target);
      const auto closes = [&](std::size_t c) {
        if (steps(a, c) < steps(a, target) ||
            gain + out_[b].cost + out_[c].cost - costs_(c, next(a)) - costs_(b, next(c)) <= 0)
          return false;
        exchange(a, b, c);
        return true;
      };
      if (std::ranges::any_of(predecessors_[next(a)], closes) ||
          std::ranges::any_of(successors_[b], [&](std::size_t after_c) { return closes(before(after_c)); }))
        return true;
    }
    return false;
  }

  void descend() {
    while (!pending_.empty()) {
      const std::size_t stop = pending_.back();
      pending_.pop_back();
      is_pending_[stop] = false;
      improve_after(stop);
    }
  }

  // Three short runs in a row come in the opposite order, which no single move undoes.
  void kick() {
    const std::size_t longest = std::min(kLongestKickedRun, (size_ - 1) / 3);
    const auto later = [&](std::size_t stop) { return tour_[(position_[stop] + 1 + random_() % longest) % size_]; };
    const std::size_t a = random_() % size_;
    const std::size_t b = later(a);
    const std::size_t c = later(b);
    const std::size_t d = later(c);
    exchange(a, c, d);
    exchange(d, b, c);
  }

  struct Link {
    std::size_t next;
    std::int64_t cost;
    std::int64_t cost_back;
  };

  const TourCosts& costs_;
  std::size_t size_;
  std::vector<std::vector<std::size_t>> successors_;    // By stop: the cheapest to go to,
  std::vector<std::vector<std::size_t>> predecessors_;  // and to come from.
  Tour tour_;
  std::vector<Link> out_;  // By stop.
  std::vector<std::size_t> position_;
  std::vector<std::int64_t> ahead_;  // By position: the cost up to there,
  std::vector<std::int64_t> back_;   // and that of driving it backwards.
  std::vector<std::size_t> pending_;
  std::vector<bool> is_pending_;
  std::mt19937_64 random_{1};
};

}  // namespace

Tour good_tour(const TourCosts& costs, Meter meter) {
  return costs.size < 4 ? exact_tour(costs) : TourSearch(costs).run(meter);
}

}  // namespace waymark
