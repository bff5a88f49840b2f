#pragma once

#include "engine/base/workers.h"
#include "engine/search/landmarks.h"
#include "preprocess/landmarks/one_to_all.h"
#include "preprocess/progress.h"

namespace waymark {

// Chooses `count` landmarks by Goldberg and Werneck's "avoid": each goes to the far end of the region for which
// those before it give the worst bounds. A graph with few vertices may get the same one twice.
Landmarks select_landmarks(const Graph& graph, const Components& components, const OneToAll& one_to_all,
                           std::size_t count, const Workers& workers, const Progress& progress);

}  // namespace waymark
