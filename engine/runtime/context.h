#pragma once

#include <cstdint>
#include <memory>

#include "engine/runtime/view.h"

namespace waymark {

// What a request's profile, preset and vehicle come to. Each service takes one.
struct Context {
  std::shared_ptr<const View> view;
  std::uint64_t traffic_version = 0;
  Approach approach = Approach::kUnrestricted;  // For the points without their own.

  const Workers& workers() const { return view->profile().workers(); }

  SearchStats stamped(SearchStats stats) const {
    stats.traffic_version = traffic_version;
    return stats;
  }
};

}  // namespace waymark
