#include "engine/tour/editable_tour.h"

#include <algorithm>
#include <span>

namespace waymark {

EditableTour::EditableTour(const TourCosts& costs, Tour stops)
    : costs_(costs), stops_(std::move(stops)), positions_(size()), links_(size(), {size(), 0, 0}), excess_(size() + 1) {
  measure(0, size());
}

// Exchanging any two of a round trip's three runs gives the same trip, so the longest stays where it is.
void EditableTour::exchange(std::size_t a, std::size_t b, std::size_t c) {
  if (steps(c, a) < std::max(steps(a, b), steps(b, c))) return exchange(b, c, a);
  const Run run = take(a, c);
  std::ranges::rotate(edited_, edited_.begin() + static_cast<std::ptrdiff_t>(steps(a, b)));
  put(run, edited_.data());
}

void EditableTour::reverse(std::size_t a, std::size_t b) {
  const Run run = take(a, b);
  std::ranges::reverse(edited_);
  put(run, edited_.data());
}

void EditableTour::keep() {
  old_runs_.clear();
  old_stops_.clear();
}

void EditableTour::undo() {
  for (; !old_runs_.empty(); old_runs_.pop_back()) {
    const std::size_t start = old_stops_.size() - old_runs_.back().size;
    put(old_runs_.back(), old_stops_.data() + start);
    old_stops_.resize(start);
  }
}

EditableTour::Run EditableTour::take(std::size_t a, std::size_t b) {
  const Run run = {positions_[next(a)], steps(a, b)};
  edited_.resize(run.size);
  for (std::size_t i = 0; i < run.size; ++i) edited_[i] = stops_[wrapped(run.first_position + i)];
  old_runs_.push_back(run);
  old_stops_.insert(old_stops_.end(), edited_.begin(), edited_.end());
  return run;
}

void EditableTour::put(Run run, const std::size_t* stops) {
  for (std::size_t i = 0; i < run.size; ++i) stops_[wrapped(run.first_position + i)] = stops[i];
  const std::size_t first = wrapped(run.first_position + size() - 1);  // The link into the run is new too.
  const std::size_t end = first + run.size + 1;
  if (end > size()) measure(0, end - size());
  measure(first, std::min(end, size()));
}

void EditableTour::measure(std::size_t first_position, std::size_t end_position) {
  const std::int64_t old_excess = excess_[end_position];
  for (std::size_t i = first_position; i < end_position; ++i) {
    const std::size_t stop = stops_[i];
    Link& link = links_[stop];
    if (const std::size_t next = stops_[wrapped(i + 1)]; link.next != next) {
      cost_ += costs_(stop, next) - link.cost;
      link = {next, costs_(stop, next), costs_(next, stop)};
    }
    positions_[stop] = i;
    excess_[i + 1] = excess_[i] + link.cost_back - link.cost;
  }
  const std::int64_t rise = excess_[end_position] - old_excess;
  for (std::int64_t& excess : std::span(excess_).subspan(end_position + 1)) excess += rise;
}

}  // namespace waymark
