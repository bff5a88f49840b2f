#pragma once

#include <span>

#include "preprocess/network/road_map.h"
#include "preprocess/osm/input_file.h"

namespace waymark {

// Turning is free everywhere, so the network has one vertex for each of the graph's.
Profile dimacs_profile();

// Reads a graph of the 9th DIMACS challenge from its two files, in either order. A weight becomes centiseconds.
RoadMap read_dimacs(std::span<const InputFile> files);

}  // namespace waymark
