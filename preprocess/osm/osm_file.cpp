#include "preprocess/osm/osm_file.h"

#include <fmt/format.h>

#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <thread>

#include "preprocess/osm/bzip2.h"

namespace waymark {
namespace {

// The path is absolute, because libosmium hands names that look like URLs to curl.
osmium::io::File osmium_file(const InputFile& file) {
  std::string format = file.format == InputFile::Format::kPbf ? "pbf" : "osm";
  if (file.compression == InputFile::Compression::kGzip) format += ".gz";
  osmium::io::File result(std::filesystem::absolute(file.path).string(), format);
  if (file.compression == InputFile::Compression::kBzip2) result.set_compression(multi_stream_bzip2());
  return result;
}

std::optional<Location> if_valid(osmium::Location place) {
  return place.valid() ? std::optional(Location{place.x(), place.y()}) : std::nullopt;
}

const Tags& view_tags(const osmium::OSMObject& object, Tags& tags, const InputFile& file) {
  const osmium::TagList& list = object.tags();
  const auto* const end = reinterpret_cast<const char*>(list.data() + list.byte_size());
  tags.clear();
  for (const osmium::Tag& tag : list) {
    // libosmium parts keys and values by zero bytes, and would run past the list's end if a PBF string held one.
    if (tag.value() == end) throw file.error("truncated or damaged: a tag holds a zero byte");
    tags.push_back({tag.key(), tag.value()});
  }
  return tags;
}

}  // namespace

OsmFile::OsmFile(InputFile file, unsigned threads) : file_(std::move(file)), threads_(threads) {
  if (file_.format == InputFile::Format::kXml) survey_ = survey_xml(file_);
  if (!survey_.is_plain) plain_copy_ = plain_xml(file_);
}

template <class OnBuffer>
void OsmFile::read(bool nodes, bool with_versions, const OnBuffer& on_buffer, const Progress& progress) {
  const auto guarded = [&](const auto& action) {
    try {
      return action();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::system_error& fault) {
      throw file_.error(fault.what());
    } catch (const std::exception& fault) {
      // The survey has found an XML file whole and well-formed.
      const bool is_xml = file_.format == InputFile::Format::kXml;
      throw file_.error(fmt::format("{}: {}", is_xml ? "not plain OSM XML 0.6" : "truncated or damaged", fault.what()));
    }
  };
  osmium::thread::Pool pool(static_cast<int>(threads_ > 0 ? threads_ : std::thread::hardware_concurrency()));
  const auto kinds =
      nodes ? osmium::osm_entity_bits::node : osmium::osm_entity_bits::way | osmium::osm_entity_bits::relation;
  const std::uint64_t bytes = survey_.is_plain ? file_.source.bytes : plain_copy_.size();
  const auto reader = guarded([&] {
    const osmium::io::File source =
        survey_.is_plain ? osmium_file(file_) : osmium::io::File(plain_copy_.data(), plain_copy_.size(), "osm");
    return std::make_unique<osmium::io::Reader>(source, pool, kinds,
                                                with_versions ? osmium::io::read_meta::yes : osmium::io::read_meta::no);
  });
  const osmium::io::Header header = guarded([&] { return reader->header(); });
  if (header.has_multiple_object_versions())
    throw file_.error("is a history file; cut it to one date with `osmium time-filter`");
  if (survey_.timestamp.empty()) survey_.timestamp = header.get("timestamp");

  while (const osmium::memory::Buffer buffer = guarded([&] { return reader->read(); })) {
    on_buffer(buffer);
    progress(std::min(1.0, static_cast<double>(reader->offset()) / static_cast<double>(bytes)));
  }
  guarded([&] { reader->close(); });
}

void OsmFile::read_ways_and_relations(const std::function<void(const OsmWay&)>& on_way,
                                      const std::function<void(const OsmRelation&)>& on_relation,
                                      const Progress& progress) {
  Tags tags;
  std::vector<OsmWayNode> nodes;
  std::vector<OsmMember> members;
  const auto on_buffer = [&](const osmium::memory::Buffer& buffer) {
    for (const osmium::Way& way : buffer.select<osmium::Way>()) {
      if (is_deleted('w', way.id())) continue;
      nodes.clear();
      for (const osmium::NodeRef& node : way.nodes()) nodes.push_back({node.ref(), if_valid(node.location())});
      on_way({way.id(), way.version(), view_tags(way, tags, file_), nodes});
    }
    for (const osmium::Relation& relation : buffer.select<osmium::Relation>()) {
      if (is_deleted('r', relation.id())) continue;
      members.clear();
      for (const osmium::RelationMember& member : relation.members()) {
        members.push_back({osmium::item_type_to_char(member.type()), member.ref(), member.role()});
      }
      on_relation({relation.id(), relation.version(), view_tags(relation, tags, file_), members});
    }
  };
  read(false, true, on_buffer, progress);
}

void OsmFile::read_nodes(bool with_versions, const std::function<void(const OsmNode&)>& on_node,
                         const Progress& progress) {
  Tags tags;
  const auto on_buffer = [&](const osmium::memory::Buffer& buffer) {
    for (const osmium::Node& node : buffer.select<osmium::Node>()) {
      if (is_deleted('n', node.id())) continue;
      on_node({node.id(), node.version(), if_valid(node.location()), view_tags(node, tags, file_)});
    }
  };
  read(true, with_versions, on_buffer, progress);
}

}  // namespace waymark
