#pragma once

#include <span>

#include "http/protocol/reply.h"
#include "waymark/tile.h"

namespace waymark::http {

// A Mapbox Vector Tile, version 2, with the one layer "speeds".
Reply vector_tile(std::span<const TileRoad> roads);

// The same content, for clients without a decoder.
Reply json_tile(std::span<const TileRoad> roads);

}  // namespace waymark::http
