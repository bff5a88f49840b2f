#pragma once

#include <filesystem>
#include <string>

namespace waymark::test {

// Writes the objects of a PBF file again, in a format as libosmium names it, such as "osm.bz2".
void convert_pbf(const std::filesystem::path& from, const std::filesystem::path& to, const std::string& format);

}  // namespace waymark::test
