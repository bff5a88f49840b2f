#pragma once

#include "engine/cch/dissection.h"
#include "preprocess/partition/separators.h"

namespace waymark {

// Numbers a tree's vertices, fronts and blocks, and finds each front's border and moves.
Dissection lay_out_fronts(const Network& network, SeparatorTree tree);

}  // namespace waymark
