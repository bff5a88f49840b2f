#pragma once

#include <string>
#include <string_view>

#include "engine/store/layout.h"

namespace waymark {

class StoreReader;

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
