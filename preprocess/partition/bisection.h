#pragma once

#include <cstdint>

#include "engine/base/workers.h"
#include "preprocess/partition/cell.h"

namespace waymark {

// Puts each node of a cell, which has two or more, on side 0 or 1, with few segments between the two. By inertial
// flow (Schild and Sommer): the least cut between the nodes at opposite ends of a line, for several lines.
Array<std::uint8_t> bisect(const Cell& cell, const Workers& workers);

}  // namespace waymark
