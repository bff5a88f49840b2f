#pragma once

#include <cstdint>

#include "engine/graph/network.h"

namespace waymark {

// A network, seen from the heads of its moves.
struct Inbound {
  struct Entry {
    VertexId tail;
    std::uint32_t move;  // Its position.
  };

  explicit Inbound(const Network& network);

  IdArray<VertexId, JunctionId> junction_of;
  Lists<VertexId, Entry> moves;
};

}  // namespace waymark
