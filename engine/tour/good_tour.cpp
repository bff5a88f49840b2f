#include <algorithm>
#include <numeric>
#include <random>

#include "engine/tour/editable_tour.h"

namespace waymark {
namespace {

constexpr std::size_t kNeighbours = 10;
constexpr std::size_t kKicksPerStop = 10;
constexpr std::size_t kMostKickedStops = 9'000'000;  // A kick takes longer in a longer tour.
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
  template <class CostOf>
  std::vector<std::size_t> nearest(std::size_t stop, const CostOf& cost_of) const {
    std::vector<std::size_t> others(size_);
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, stop);
    const auto end = others.begin() + static_cast<std::ptrdiff_t>(std::min(kNeighbours, others.size()));
    std::ranges::partial_sort(others, end, {}, [&](std::size_t other) { return std::pair(cost_of(other), other); });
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

  bool improve_after(std::size_t a) {
    const std::size_t after_a = tour_.next(a);
    for (const std::size_t target : successors_[a]) {
      const std::int64_t gain = tour_.cost_after(a) - costs_(a, target);
      if (gain <= 0) break;
      if (gain + tour_.cost_after(target) - costs_(after_a, tour_.next(target)) >
          tour_.reversal_cost(after_a, target)) {
        look_at_links({target, a});
        tour_.reverse(a, target);
        return true;
      }
      const std::size_t b = tour_.before(target);
      const auto closes = [&](std::size_t c) {
        if (tour_.steps(a, c) < tour_.steps(a, target) ||
            gain + tour_.cost_after(b) + tour_.cost_after(c) <= costs_(c, after_a) + costs_(b, tour_.next(c)))
          return false;
        exchange(a, b, c);
        return true;
      };
      if (std::ranges::any_of(predecessors_[after_a], closes) ||
          std::ranges::any_of(successors_[b], [&](std::size_t after_c) { return closes(tour_.before(after_c)); }))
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
  std::vector<std::vector<std::size_t>> successors_;    // By stop: the cheapest to go to,
  std::vector<std::vector<std::size_t>> predecessors_;  // and to come from.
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
