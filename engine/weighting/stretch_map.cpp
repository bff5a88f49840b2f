#include "engine/weighting/stretch_map.h"

#include <iterator>

namespace waymark {

void StretchMap::replace(std::span<const ArcId> arcs, std::span<const Stretch> fresh) {
  while (!arcs.empty() || !fresh.empty()) {
    const ArcId next =
        std::min(arcs.empty() ? kNone<ArcId> : arcs.front(), fresh.empty() ? kNone<ArcId> : fresh.front().arc);
    const std::size_t number = index(next) / kArcsPerPage;
    const auto past = id_at<ArcId>((number + 1) * kArcsPerPage);
    const std::span dropped(arcs.begin(), std::ranges::lower_bound(arcs, past));
    const std::span added(fresh.begin(), std::ranges::lower_bound(fresh, past, {}, &Stretch::arc));
    arcs = arcs.subspan(dropped.size());
    fresh = fresh.subspan(added.size());

    Stretches kept;
    std::ranges::remove_copy_if(page(number), std::back_inserter(kept), [&](const Stretch& stretch) {
      return std::ranges::binary_search(dropped, stretch.arc);
    });
    Stretches all(kept.size() + added.size());
    std::ranges::merge(kept, added, all.begin());
    pages_.resize(std::max(pages_.size(), number + 1));
    pages_[number] = all.empty() ? nullptr : std::make_shared<const Stretches>(std::move(all));
  }
  while (!pages_.empty() && !pages_.back()) pages_.pop_back();
}

std::vector<ArcId> StretchMap::arcs_differing_from(const StretchMap& other) const {
  std::vector<ArcId> arcs;
  Stretches differing;
  for (std::size_t number = 0; number < std::max(pages_.size(), other.pages_.size()); ++number) {
    if (&page(number) == &other.page(number)) continue;
    differing.clear();
    std::ranges::set_symmetric_difference(page(number), other.page(number), std::back_inserter(differing));
    for (const Stretch& stretch : differing) {
      if (arcs.empty() || arcs.back() != stretch.arc) arcs.push_back(stretch.arc);
    }
  }
  return arcs;
}

bool StretchMap::operator==(const StretchMap& other) const {
  return std::ranges::equal(pages_, other.pages_, [](const auto& own, const auto& others) {
    return own == others || (own && others && *own == *others);
  });
}

std::size_t StretchMap::bytes_beyond(const StretchMap& other) const {
  std::size_t bytes = 0;
  for (std::size_t number = 0; number < pages_.size(); ++number)
    bytes += &page(number) != &other.page(number) ? bytes_of(page(number)) : 0;
  return bytes;
}

}  // namespace waymark
