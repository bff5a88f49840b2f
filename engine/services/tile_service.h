#pragma once

#include <vector>

#include "engine/view/view.h"
#include "waymark/tile.h"

namespace waymark {

std::vector<TileRoad> draw_tile(const View& view, const TileRequest& request);

}  // namespace waymark
