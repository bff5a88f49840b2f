#pragma once

#include <memory>
#include <vector>

#include "engine/weighting/stretch.h"

namespace waymark {

// The stretches of a whole network, in pages by arc. One that is derived from another shares the pages that stay as
// they are, so a small update is quick however many there are.
class StretchMap {
 public:
  StretchMap() = default;
  explicit StretchMap(const Stretches& stretches) { replace({}, stretches); }

  bool empty() const { return pages_.empty(); }

  std::span<const Stretch> on(ArcId arc) const { return stretches_on(page(index(arc) / kArcsPerPage), arc); }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t number = 0; number < pages_.size(); ++number) std::ranges::for_each(page(number), visit);
  }

  // Drops the stretches of the rising `arcs`, and adds `fresh`, which must lie on those or on arcs without any.
  void replace(std::span<const ArcId> arcs, std::span<const Stretch> fresh);

  // Those with other stretches in `other`, rising.
  std::vector<ArcId> arcs_differing_from(const StretchMap& other) const;

  bool operator==(const StretchMap& other) const;

  std::size_t bytes_beyond(const StretchMap& other) const;

 private:
  static constexpr std::size_t kArcsPerPage = 4096;

  const Stretches& page(std::size_t number) const {
    static const Stretches kNoStretches;
    return number < pages_.size() && pages_[number] ? *pages_[number] : kNoStretches;
  }

  std::vector<std::shared_ptr<const Stretches>> pages_;  // Null for an empty one, but the last is not.
};

// Shared and never changed, so two graphs have the same traffic if they have the same pointer.
using LiveStretches = std::shared_ptr<const StretchMap>;

}  // namespace waymark
