#include "engine/store/store.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <cstring>

#include "waymark/error.h"

namespace waymark {
namespace {

// Small enough to be checked and copied while it is still in the processor's cache.
constexpr std::size_t kChunkBytes = std::size_t{128} << 10U;

// Sorts after every array, so it is the last thing written.
constexpr std::string_view kManifestKey = "manifest";

std::string array_prefix(const ArrayRecord& record) { return fmt::format("array/{:08x}/", record.number); }

// Each chunk's hash is seeded with the one before.
std::uint64_t extend_checksum(std::uint64_t checksum, std::string_view chunk) {
  return XXH3_64bits_withSeed(chunk.data(), chunk.size(), checksum);
}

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
  ArrayRecord record = {.number = static_cast<std::uint32_t>(manifest_.arrays.size()), .bytes = bytes.size()};
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  writing(dataset_, [&] {
    for (std::size_t number = 0; number * kChunkBytes < all.size(); ++number) {
      const std::string_view chunk = all.substr(number * kChunkBytes, kChunkBytes);
      record.checksum = extend_checksum(record.checksum, chunk);
      database_->put(fmt::format("{}{:08x}", array_prefix(record), number), chunk);
    }
  });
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

StoreReader::StoreReader(const std::filesystem::path& dataset) : dataset_(dataset) {
  // RocksDB opens its files by name, one after another. If the folder is swapped meanwhile, they are of two datasets.
  for (;;) {
    const OpenFolder folder = open_dataset_folder(dataset);
    try {
      open();
      if (!folder.has_moved()) return;
    } catch (const Error&) {
      if (!folder.has_moved()) throw;
    }
  }
}

void StoreReader::open() {
  check_marker(dataset_);
  manifest_ = {};
  std::string text;
  try {
    database_ = std::make_unique<DatabaseReader>(dataset_);
    database_->scan(kManifestKey, [&](std::string_view /*key*/, std::string_view value) { text = value; });
    if (!text.empty()) manifest_ = decode_manifest(text);
  } catch (const std::exception& error) {
    report_damage(error.what());
  }
  // RocksDB opens a database whose own MANIFEST is cut short as if it were empty.
  if (manifest_.info.profiles.empty()) report_damage("its manifest record is missing");
}

void StoreReader::report_damage(std::string_view cause) const {
  throw Error(ErrorCode::kBadDataset, fmt::format("{}: damaged dataset: {}", dataset_.string(), cause));
}

const ArrayRecord& StoreReader::record(const std::string& name) const {
  const auto found = manifest_.arrays.find(name);
  if (found == manifest_.arrays.end()) report_damage(fmt::format("the array {} is missing", name));
  return found->second;
}

void StoreReader::read_array(const std::string& name, std::span<std::byte> room) const {
  const ArrayRecord& expected = record(name);
  std::uint64_t checksum = 0;
  try {
    database_->scan(array_prefix(expected), [&](std::string_view /*key*/, std::string_view chunk) {
      if (chunk.size() > room.size()) report_damage(fmt::format("the array {} is too long", name));
      checksum = extend_checksum(checksum, chunk);
      std::memcpy(room.data(), chunk.data(), chunk.size());
      room = room.subspan(chunk.size());
    });
  } catch (const DatabaseError& error) {
    report_damage(error.what());
  }
  if (!room.empty() || checksum != expected.checksum)
    report_damage(fmt::format("the array {} fails its checksum", name));
}

void StoreReader::verify_checksums() const {
  try {
    // RocksDB's own check opens the files again by name, which may be another dataset's by now.
    database_->scan("", [](std::string_view /*key*/, std::string_view /*value*/) {});
  } catch (const DatabaseError& error) {
    report_damage(error.what());
  }
}

}  // namespace waymark
