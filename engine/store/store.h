#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "engine/store/database.h"
#include "engine/store/folder.h"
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
    for_each_array(part, [&](const char* name, const auto& values) {
      total += write_array(profile + "/" + name, bytes_of(values));
    });
    return total;
  }

  // Completes `info` with the versions and the time, and returns it.
  DatasetInfo commit(DatasetInfo info, std::map<std::string, ProfileSettings> settings);

 private:
  template <class T>
  static std::span<const std::byte> bytes_of(const Array<T>& values) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would make equal datasets differ");
    return std::as_bytes(std::span(values));
  }
  static std::span<const std::byte> bytes_of(const std::uint32_t& value) { return std::as_bytes(std::span(&value, 1)); }

  std::uint64_t write_array(const std::string& name, std::span<const std::byte> bytes);

  std::filesystem::path dataset_;
  StagingFolder folder_;
  std::unique_ptr<DatabaseWriter> database_;
  Manifest manifest_;
};

// Reads a dataset's parts when asked, checking each. Throws kBadDataset. Safe to use from many threads.
class StoreReader {
 public:
  explicit StoreReader(const std::filesystem::path& dataset);

  const Manifest& manifest() const { return manifest_; }

  template <class Part>
  Part read(const std::string& profile) const {
    Part part;
    for_each_array(part, [&](const char* name, auto& values) {
      const auto begins_name = [&](std::string_view start) { return std::string_view(name).starts_with(start); };
      if (manifest_.info.format_version < 2 && std::ranges::any_of(kAddedInFormat2, begins_name)) return;
      const std::string full_name = profile + "/" + name;
      read_array(full_name, room_in(values, record(full_name).bytes));
    });
    return part;
  }

  // Also covers the arrays that nobody asks for.
  void verify_checksums() const;

  [[noreturn]] void report_damage(std::string_view cause) const;

 private:
  template <class T>
  static std::span<std::byte> room_in(Array<T>& values, std::uint64_t bytes) {
    values.resize(bytes / sizeof(T));
    return std::as_writable_bytes(std::span(values));
  }
  static std::span<std::byte> room_in(std::uint32_t& value, std::uint64_t /*bytes*/) {
    return std::as_writable_bytes(std::span(&value, 1));
  }

  void open();
  const ArrayRecord& record(const std::string& name) const;
  void read_array(const std::string& name, std::span<std::byte> room) const;

  std::filesystem::path dataset_;
  std::unique_ptr<DatabaseReader> database_;
  Manifest manifest_;
};

}  // namespace waymark
