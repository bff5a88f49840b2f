#pragma once

#include "engine/base/workers.h"
#include "engine/ch/hierarchy.h"
#include "engine/search/landmarks.h"

namespace waymark {

// Measures the weights from and to all landmarks at once, each in one sweep down the hierarchy (PHAST).
Landmarks tabulate_landmarks(const Hierarchy& hierarchy, Array<VertexId> vertices, const Workers& workers);

}  // namespace waymark
