#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/guidance/instruction.h"

namespace waymark {

// An instruction, and where along a leg it is due.
struct Cue {
  std::size_t traversal;  // It comes at the start of this one,
  std::size_t named;      // and names the road of this one.
  Instruction instruction;
  std::optional<int> exit{};
  std::string_view rotary_name{};
};

// `crossings[i]` lies between the traversals `i` and `i + 1`, none of which is empty.
std::vector<Cue> find_cues(std::span<const Traversal> traversals, std::span<const Crossing> crossings,
                           const Network& network, const Shapes& shapes);

}  // namespace waymark
