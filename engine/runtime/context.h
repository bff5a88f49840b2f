#pragma once

#include <cstdint>
#include <memory>

#include "engine/search/meter.h"
#include "engine/view/view.h"

namespace waymark {

class Fleet;

// What a request's profile, preset and vehicle come to. Each service takes one.
struct Context {
  std::shared_ptr<const Fleet> fleet;  // Keeps the data alive through a reload.
  std::shared_ptr<const View> view;
  std::string_view dataset_version;
  std::uint64_t traffic_version = 0;
  Approach approach = Approach::kUnrestricted;  // For the points without their own.
  Budget budget{};

  const Workers& workers() const { return view->profile().workers(); }
  Meter meter() const { return Meter(budget); }

  SearchStats stamped(SearchStats stats) const {
    stats.dataset_version = dataset_version;
    stats.traffic_version = traffic_version;
    return stats;
  }
};

}  // namespace waymark
