#include <algorithm>
#include <numeric>
#include <random>

#include "engine/tour/editable_tour.h"

namespace waymark {
namespace {

constexpr std::size_t kNeighbours = 10;
constexpr std::size_t kKicksPerStop = 10;
constexpr std::size_t kMostKickedStops = 7'000'000;  // A kick takes longer in a longer tour.
constexpr std::size_t kLongestKickedRun = 30;

Tour greedy_tour(const TourCosts& costs) {
  Tour tour(costs.size);
  std::iota(tour.begin(), tour.end(), 0);
  for (auto next = tour.begin() + 1; next != tour.end(); ++next)
    std::iter_swap(next, std::ranges::min_element(next, tour.end(), {},
                                                  [&](std::size_t stop) { return costs(*std::prev(next), stop); }));
  return tour;
}

// Two moves: exchanging neighbouring runs of stops, which keeps every direction, and reversing a run at its true cost.
class TourSearch {
 public:
  explicit TourSearch(const TourCosts& costs)
      : costs_(costs), size_(costs.size), tour_(costs, greedy_tour(costs)), is_pending_(size_) {
    for (std::size_t stop = 0; stop < size_; ++stop) {
      successors_.push_back(nearest(stop, [&](std::size_t other) { return costs(stop, other); }));
      predecessors_.push_back(nearest(stop, [&](std::size_t other) { return costs(other, stop); }));
    }
  }

  Tour run(Meter meter) && {
    for (std::size_t stop = 0; stop < size_; ++stop) look_at(stop);
    descend();
    tour_.keep();
    for (std::size_t kicks = std::min(kKicksPerStop * size_, kMostKickedStops / size_); kicks > 0; --kicks) {
      meter.check_in();
      const std::int64_t least = tour_.cost();
      kick();
      descend();
      tour_.cost() <= least ? tour_.keep() : tour_.undo();
    }
    Tour best(size_);
    for (std::size_t i = 0; i < size_; ++i) best[i] = tour_.later(0, i);
    return best;
  }

 private:
  struct Neighbour {
    std::int64_t cost;  // Looking it up again would miss the cache.
    std::size_t stop;

    friend auto operator<=>(const Neighbour&, const Neighbour&) = default;
  };

  template <class CostOf>
  std::vector<Neighbour> nearest(std::size_t stop, const CostOf& cost_of) const {
    std::vector<Neighbour> others;
    others.reserve(size_);
    for (std::size_t other = 0; other < size_; ++other) {
      if (other != stop) others.push_back({cost_of(other), other});
    }
    const auto end = others.begin() + static_cast<std::ptrdiff_t>(std::min(kNeighbours, others.size()));
    std::ranges::partial_sort(others, end);
    return {others.begin(), end};
  }

  void look_at(std::size_t stop) {
    if (!is_pending_[stop]) pending_.push_back(stop);
    is_pending_[stop] = true;
  }

  // Notes the ends of the links that are about to go.
  void look_at_links(std::initializer_list<std::size_t> tails) {
    for (const std::size_t tail : tails) {
      look_at(tail);
      look_at(tour_.next(tail));
    }
  }

  void exchange(std::size_t a, std::size_t b, std::size_t c) {
    look_at_links({b, c, a});
    tour_.exchange(a, b, c);
  }

  // With a new link from `a` to the stop after `b`, which has gained so much. As in Lin and Kernighan's search, the
  // next link must cost less than that.
  bool close_exchange(std::size_t a, std::size_t b, std::int64_t gain) {
    const std::size_t after_a = tour_.next(a);
    const auto closes = [&](std::size_t c, std::int64_t cost, std::size_t from, std::size_t to) {
      if (tour_.steps(a, c) <= tour_.steps(a, b) || gain + tour_.cost_after(c) <= cost + costs_(from, to)) return false;
      exchange(a, b, c);
      return true;
    };
    for (const auto [cost, c] : predecessors_[after_a]) {
      if (cost >= gain) break;
      if (closes(c, cost, b, tour_.next(c))) return true;
    }
    for (const auto [cost, after_c] : successors_[b]) {
      if (cost >= gain) break;
      if (closes(tour_.before(after_c), cost, tour_.before(after_c), after_a)) return true;
    }
    return false;
  }

  void improve_after(std::size_t a) {
    const std::size_t after_a = tour_.next(a);
    for (const auto [cost, target] : successors_[a]) {
      const std::int64_t gain = tour_.cost_after(a) - cost;
      if (gain <= 0) return;
      const std::int64_t room = gain + tour_.cost_after(target) - tour_.reversal_cost(after_a, target);
      if (room > 0 && room > costs_(after_a, tour_.next(target))) {
        look_at_links({target, a});
        return tour_.reverse(a, target);
      }
      if (close_exchange(a, tour_.before(target), gain + tour_.cost_after(tour_.before(target)))) return;
    }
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
    const auto later = [&](std::size_t stop) { return tour_.later(stop, 1 + random_() % longest); };
    const std::size_t a = random_() % size_;
    const std::size_t b = later(a);
    const std::size_t c = later(b);
    const std::size_t d = later(c);
    exchange(a, c, d);
    exchange(d, b, c);
  }

  const TourCosts& costs_;
  std::size_t size_;
  std::vector<std::vector<Neighbour>> successors_;    // By stop: the cheapest to go to,
  std::vector<std::vector<Neighbour>> predecessors_;  // and to come from.
  EditableTour tour_;
  std::vector<std::size_t> pending_;
  std::vector<bool> is_pending_;
  std::mt19937_64 random_{1};
};

}  // namespace

Tour good_tour(const TourCosts& costs, Meter meter) {
  return costs.size < 4 ? exact_tour(costs) : TourSearch(costs).run(meter);
}

}  // namespace waymark
