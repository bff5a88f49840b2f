#include "engine/store/store.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "engine/store/chunks.h"
#include "waymark/error.h"

namespace waymark {
namespace {

// Sorts after every array, so it is the last thing written.
constexpr std::string_view kManifestKey = "manifest";

template <class Action>
void writing(const std::filesystem::path& dataset, const Action& action) {
  try {
    action();
  } catch (const DatabaseError& error) {
    throw Error(ErrorCode::kIo, fmt::format("{}: cannot write the dataset: {}", dataset.string(), error.what()));
  }
}

OpenFolder open_dataset_folder(const std::filesystem::path& dataset) {
  try {
    return OpenFolder(dataset);
  } catch (const std::system_error& error) {
    std::string cause = error.code().message();
    if (error.code() == std::errc::no_such_file_or_directory) cause = "no such dataset";
    if (error.code() == std::errc::not_a_directory)
      cause = "is a file, but a dataset is a folder; `waymark build` makes one from a map";
    throw Error(ErrorCode::kBadDataset, fmt::format("{}: {}", dataset.string(), cause));
  }
}

}  // namespace

std::string_view version() { return WAYMARK_VERSION; }

DatasetInfo describe(const std::filesystem::path& dataset) { return StoreReader(dataset).manifest().info; }

StoreWriter::StoreWriter(const std::filesystem::path& dataset) : dataset_(dataset), folder_(dataset) {
  writing(dataset_, [&] { database_ = std::make_unique<DatabaseWriter>(folder_.path()); });
}

std::uint64_t StoreWriter::write_array(const std::string& name, std::span<const std::byte> bytes) {
  ArrayRecord record = {.number = static_cast<std::uint32_t>(manifest_.arrays.size())};
  writing(dataset_, [&] { write_chunks(*database_, record, bytes); });
  manifest_.arrays[name] = record;
  return record.bytes;
}

DatasetInfo StoreWriter::commit(DatasetInfo info, std::map<std::string, ProfileSettings> settings) {
  std::uint64_t content = 0;
  for (const auto& [name, record] : manifest_.arrays) content = extend_checksum(content ^ record.checksum, name);
  for (const auto& [name, profile] : settings) {
    ProfileSettings in_effect = profile;
    in_effect.definition.clear();
    content = extend_checksum(content, encode({.settings = {{name, std::move(in_effect)}}}));
  }
  for (const auto* texts : {&info.timezones, &info.holidays}) {
    for (const std::string& text : *texts) content = extend_checksum(content, text);
  }
  info.format_version = kFormatVersion;
  info.version = fmt::format("{:016x}", content);
  info.built_at = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  info.built_by = fmt::format("waymark {}", version());
  manifest_.info = info;
  manifest_.settings = std::move(settings);
  writing(dataset_, [&] {
    database_->put(kManifestKey, encode(manifest_));
    database_->finish();
  });
  folder_.commit();
  return info;
}

const Geometry& SharedParts::geometry() const {
  return geometry_.get([&] { return store_.read<Geometry>(owner_); });
}

const OsmIds& SharedParts::osm_ids() const {
  return osm_ids_.get([&] { return store_.read<OsmIds>(owner_); });
}

const OsmIndex& SharedParts::osm_index() const {
  return osm_index_.get([&] { return store_.read<OsmIndex>(owner_); });
}

StoreReader::StoreReader(const std::filesystem::path& dataset, bool maps) : dataset_(dataset) {
  // RocksDB opens its files by name, one after another. If the folder is swapped meanwhile, they are of two datasets.
  for (;;) {
    const OpenFolder folder = open_dataset_folder(dataset);
    try {
      open(maps);
      if (!folder.has_moved()) return;
    } catch (const Error&) {
      if (!folder.has_moved()) throw;
    }
  }
}

void StoreReader::open(bool maps) {
  check_marker(dataset_);
  manifest_ = {};
  shared_.clear();
  std::string text;
  try {
    database_ = std::make_unique<DatabaseReader>(dataset_);
    database_->scan(kManifestKey, [&](std::string_view /*key*/, std::string_view value) { text = value; });
    if (!text.empty()) manifest_ = decode_manifest(text);
    mapped_ = maps && !is_format_1() ? std::make_shared<MappedDatabase>(dataset_) : nullptr;
  } catch (const std::exception& error) {
    report_damage(error.what());
  }
  // RocksDB opens a database whose own MANIFEST is cut short as if it were empty.
  if (manifest_.info.profiles.empty()) report_damage("its manifest record is missing");
  for (const ProfileInfo& profile : manifest_.info.profiles) {
    const std::string owner = is_format_1() ? profile.name : kSharedByAll;
    shared_.try_emplace(owner, *this, owner);
  }
}

Shapes StoreReader::read_shapes(const std::string& profile) const {
  auto shapes = read<Shapes>(profile);
  shapes.geometry = &shared_parts(profile).geometry();
  return shapes;
}

RoadIndex StoreReader::read_road_index(const std::string& profile, const Shapes& shapes) const {
  if (is_format_1()) return RoadIndex(shapes);
  auto road_index = read<RoadIndex>(profile);
  road_index.shapes = &shapes;
  return road_index;
}

void StoreReader::report_damage(std::string_view cause) const {
  throw Error(ErrorCode::kBadDataset, fmt::format("{}: damaged dataset: {}", dataset_.string(), cause));
}

const ArrayRecord& StoreReader::record(const std::string& name) const {
  const auto found = manifest_.arrays.find(name);
  if (found == manifest_.arrays.end()) report_damage(fmt::format("the array {} is missing", name));
  return found->second;
}

void StoreReader::scan_array(const std::string& name,
                             const std::function<void(std::size_t, std::string_view)>& on_chunk) const {
  try {
    if (!read_chunks(*database_, record(name), manifest_.info.format_version, on_chunk))
      report_damage(fmt::format("the array {} fails its checksum", name));
  } catch (const DatabaseError& error) {
    report_damage(error.what());
  }
}

void StoreReader::read_array(const std::string& name, std::span<std::byte> room) const {
  if (room.size() != record(name).bytes) report_damage(fmt::format("the array {} has the wrong size", name));
  scan_array(name, [&](std::size_t offset, std::string_view chunk) {
    std::memcpy(room.subspan(offset).data(), chunk.data(), chunk.size());
  });
}

std::shared_ptr<const Mapping> StoreReader::map_array(const std::string& name) const {
  return map_chunks(mapped_, record(name), [this](std::string_view cause) { report_damage(cause); });
}

void StoreReader::check_unchanged() const {
  if (is_mapped() && mapped_->has_changed())
    report_damage("a file was written to while it was mapped; replace the whole folder instead, and reload");
}

// RocksDB's own check opens the files again by name, which may be another dataset's by now.
void StoreReader::verify_checksums() const {
  for (const auto& [name, record] : manifest_.arrays)
    scan_array(name, [](std::size_t /*offset*/, std::string_view /*chunk*/) {});
}

}  // namespace waymark
