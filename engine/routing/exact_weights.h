#pragma once

#include <vector>

#include "engine/base/array.h"
#include "engine/search/seed.h"

namespace waymark {

// The least weight between some seeds and any vertex. For one thread.
class ExactWeights {
 public:
  virtual ~ExactWeights() = default;

  virtual Weight of(VertexId vertex) = 0;
  // All vertices looked at so far. The first are those above the seeds.
  virtual std::vector<VertexId> seen() const = 0;
};

}  // namespace waymark
