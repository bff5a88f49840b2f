#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "engine/base/lazy.h"
#include "engine/store/database.h"
#include "engine/store/folder.h"
#include "engine/store/format_1.h"
#include "engine/store/layout.h"
#include "engine/store/manifest.h"

namespace waymark {

// Writes a dataset part by part, so that a build can free each when it is done. Nothing shows until `commit`.
class StoreWriter {
 public:
  explicit StoreWriter(const std::filesystem::path& dataset);

  // Returns the part's size in bytes.
  template <class Part>
  std::uint64_t write(const std::string& profile, const Part& part) {
    std::uint64_t total = 0;
    for_each_array(part,
                   [&](const char* name, const auto& values) { total += write_values(profile + "/" + name, values); });
    return total;
  }

  // Completes `info` with the versions and the time, and returns it.
  DatasetInfo commit(DatasetInfo info, std::map<std::string, ProfileSettings> settings);

 private:
  template <class T>
  std::uint64_t write_values(const std::string& name, const Array<T>& values) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would make equal datasets differ");
    return write_array(name, std::as_bytes(std::span(values)));
  }
  template <class Id, class T>
  std::uint64_t write_values(const std::string& name, const Stored<Id, T>& values) {
    return write_array(name, std::as_bytes(values.span(0, values.size())));
  }
  template <class Id, class T>
  std::uint64_t write_values(const std::string& name, const Paged<Id, T>& values) {
    return write_values(name, values.joined());
  }
  template <class Id, class T>
  std::uint64_t write_values(const std::string& name, const Packed<Id, T>& values) {
    std::uint64_t bytes = write_values(name + "/count", values.count);
    bytes += write_values(name + "/blocks", values.blocks);
    return bytes + write_values(name + "/words", values.words);
  }
  std::uint64_t write_values(const std::string& name, const std::uint32_t& value) {
    return write_array(name, std::as_bytes(std::span(&value, 1)));
  }

  std::uint64_t write_array(const std::string& name, std::span<const std::byte> bytes);

  std::filesystem::path dataset_;
  StagingFolder folder_;
  std::unique_ptr<DatabaseWriter> database_;
  Manifest manifest_;
};

class StoreReader;

// The parts that profiles share. Each is read on first use.
class SharedParts {
 public:
  SharedParts(const StoreReader& store, std::string owner) : store_(store), owner_(std::move(owner)) {}

  const Geometry& geometry() const;
  const OsmIds& osm_ids() const;
  const OsmIndex& osm_index() const;

 private:
  const StoreReader& store_;
  std::string owner_;
  Lazy<Geometry> geometry_;
  Lazy<OsmIds> osm_ids_;
  Lazy<OsmIndex> osm_index_;
};

// Reads a dataset's parts when asked, checking each. Throws kBadDataset. Safe to use from many threads.
class StoreReader {
 public:
  // With `maps`, the arrays that grow with the map stay in the files, and are checked bit by bit as they are read.
  // Format 1 cannot be mapped, and is loaded even so.
  explicit StoreReader(const std::filesystem::path& dataset, bool maps = false);

  const Manifest& manifest() const { return manifest_; }
  bool is_mapped() const { return mapped_ != nullptr; }

  template <class Part>
  Part read(const std::string& profile) const {
    Part part;
    if (is_format_1() && convert_format_1(*this, profile, part)) return part;
    for_each_array(part, [&](const char* name, auto& values) {
      if (!is_format_1() || !is_new_in_format_2(name)) read_values(profile + "/" + name, values);
    });
    return part;
  }

  // These point into this reader, and the last into the shapes.
  const SharedParts& shared_parts(const std::string& profile) const {
    return shared_.at(is_format_1() ? profile : kSharedByAll);
  }
  Shapes read_shapes(const std::string& profile) const;
  RoadIndex read_road_index(const std::string& profile, const Shapes& shapes) const;

  // Each takes a full name, such as "car/graph/arcs".
  template <class T>
  void read_values(const std::string& name, Array<T>& values) const {
    values.resize(record(name).bytes / sizeof(T));
    read_array(name, std::as_writable_bytes(std::span(values)));
  }
  template <class Id, class T>
  void read_values(const std::string& name, Stored<Id, T>& values) const {
    if (!is_mapped()) return read_values(name, values.own());
    values = Stored<Id, T>(map_array(name));
  }
  template <class Id, class T>
  void read_values(const std::string& name, Paged<Id, T>& values) const {
    Stored<Id, T> whole;
    read_values(name, whole);
    values = Paged(std::move(whole));
  }
  template <class Id, class T>
  void read_values(const std::string& name, Packed<Id, T>& values) const {
    if (is_format_1()) {
      Array<T> plain;
      read_values(name, plain);
      values = Packed<Id, T>(plain);
      return;
    }
    read_values(name + "/count", values.count);
    read_values(name + "/blocks", values.blocks);
    read_values(name + "/words", values.words);
  }
  void read_values(const std::string& name, std::uint32_t& value) const {
    read_array(name, std::as_writable_bytes(std::span(&value, 1)));
  }

  // Also covers the arrays that nobody asks for.
  void verify_checksums() const;

  // Throws if it is mapped, and its files were written to since. It costs a system call then.
  void check_unchanged() const;

  [[noreturn]] void report_damage(std::string_view cause) const;

 private:
  bool is_format_1() const { return manifest_.info.format_version == 1; }

  void open(bool maps);
  const ArrayRecord& record(const std::string& name) const;
  void scan_array(const std::string& name, const std::function<void(std::size_t, std::string_view)>& on_chunk) const;
  void read_array(const std::string& name, std::span<std::byte> room) const;
  std::shared_ptr<const Mapping> map_array(const std::string& name) const;

  std::filesystem::path dataset_;
  std::unique_ptr<DatabaseReader> database_;
  std::shared_ptr<const MappedDatabase> mapped_;
  Manifest manifest_;
  std::map<std::string, SharedParts> shared_;  // In format 1, each profile has its own.
};

}  // namespace waymark
