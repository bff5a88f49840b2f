#pragma once

#include <string>
#include <string_view>

#include "engine/store/layout.h"

namespace waymark {

class StoreReader;

// In format 1, chunks have no padding, nothing is packed or shared between profiles, and moves have no penalties. Each
// segment is like a way with points of its own. The CH is plain lists of edges, two for each rank, and `ch/halves` has
// the position of each edge's first half and the distance back to its second, or else an arc and 0. `landmarks/rows`
// has for each vertex and landmark the weight to it and the negated weight from it, padded with zeros to a multiple of
// eight.

// Format 1 lacks such an array, which reads as empty.
bool is_new_in_format_2(std::string_view name);

// Format 1 holds some parts in another form. These read those, and tell whether the part is one of them.
bool convert_format_1(const StoreReader& store, const std::string& profile, Shapes& shapes);
bool convert_format_1(const StoreReader& store, const std::string& profile, SegmentOrder& order);
bool convert_format_1(const StoreReader& store, const std::string& profile, OsmIndex& osm_index);
bool convert_format_1(const StoreReader& store, const std::string& profile, Dissection& dissection);
bool convert_format_1(const StoreReader& store, const std::string& profile, Hierarchy& hierarchy);
bool convert_format_1(const StoreReader& store, const std::string& profile, Landmarks& landmarks);

template <class Part>
bool convert_format_1(const StoreReader& /*store*/, const std::string& /*profile*/, Part& /*part*/) {
  return false;
}

}  // namespace waymark
