#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "preprocess/osm/input_file.h"

namespace waymark {

// What an OSM XML file says that libosmium passes over.
struct XmlSurvey {
  // Objects that an editor has marked as deleted: 'n', 'w' or 'r', and the id.
  std::set<std::pair<char, std::int64_t>> deleted;
  std::string timestamp;
  bool is_plain = true;  // Otherwise libosmium can read only its `plain_xml`.
};

// Throws kBadInput if the file is no complete OSM document, or if Overpass noted in it that it gave up.
XmlSurvey survey_xml(const InputFile& file);

// The document without timestamps, and without the centres and the members' geometry that Overpass can add.
std::string plain_xml(const InputFile& file);

}  // namespace waymark
