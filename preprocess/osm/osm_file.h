#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "engine/base/geo.h"
#include "preprocess/osm/xml_survey.h"
#include "preprocess/profiles/tags.h"
#include "preprocess/progress.h"

namespace waymark {

// Views of OSM objects, which live as long as the callback that receives them.
struct OsmWayNode {
  std::int64_t id;
  std::optional<Location> location;  // Some files hold it here, and leave the node out.
};

struct OsmWay {
  std::int64_t id;
  std::uint32_t version;
  const Tags& tags;
  std::span<const OsmWayNode> nodes;
};

struct OsmMember {
  char type;  // 'n', 'w' or 'r'.
  std::int64_t id;
  std::string_view role;
};

struct OsmRelation {
  std::int64_t id;
  std::uint32_t version;
  const Tags& tags;
  std::span<const OsmMember> members;
};

struct OsmNode {
  std::int64_t id;
  std::uint32_t version;
  std::optional<Location> location;  // Absent if it is out of range.
  const Tags& tags;
};

// An OSM file in any format, without its deleted objects. Faults in it are thrown as kBadInput.
class OsmFile {
 public:
  OsmFile(InputFile file, unsigned threads);

  const InputFile& input() const { return file_; }

  // The map's own date, or empty. Known after the first reading.
  const std::string& timestamp() const { return survey_.timestamp; }

  void read_ways_and_relations(const std::function<void(const OsmWay&)>& on_way,
                               const std::function<void(const OsmRelation&)>& on_relation, const Progress& progress);

  // Versions take time to decode; without them, they may all be 0.
  void read_nodes(bool with_versions, const std::function<void(const OsmNode&)>& on_node, const Progress& progress);

 private:
  template <class OnBuffer>
  void read(bool nodes, bool with_versions, const OnBuffer& on_buffer, const Progress& progress);
  bool is_deleted(char type, std::int64_t id) const {
    return !survey_.deleted.empty() && survey_.deleted.contains({type, id});
  }

  InputFile file_;
  unsigned threads_;
  XmlSurvey survey_;
  std::string plain_copy_;  // Read in place of a file that is not plain.
};

}  // namespace waymark
