#pragma once

#include <span>

#include "preprocess/network/road_map.h"
#include "preprocess/osm/patches.h"

namespace waymark {

// Merges the files' roads into one map. Ways come first and then only the nodes that they name, so memory follows
// the roads, and the order, size and sign of ids do not matter.
// Of an object's copies the newest counts, and of equally new ones that of the later file.
RoadMap read_osm(std::span<OsmFile> files, Patches& patches, std::span<const Profile> profiles,
                 const Progress& progress);

}  // namespace waymark
