#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace waymark {

// RocksDB, as far as datasets and traffic need it. All classes throw this, with RocksDB's own words.
class DatabaseError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

// Fills a new database in one go.
class DatabaseWriter {
 public:
  explicit DatabaseWriter(const std::filesystem::path& folder);
  ~DatabaseWriter();
  DatabaseWriter(const DatabaseWriter&) = delete;
  DatabaseWriter& operator=(const DatabaseWriter&) = delete;

  // Keys must rise.
  void put(std::string_view key, std::string_view value);

  // Everything is on disk when this returns.
  void finish();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// Never writes, and keeps working if the folder is swapped or removed. Safe to use from many threads.
class DatabaseReader {
 public:
  explicit DatabaseReader(const std::filesystem::path& folder);
  ~DatabaseReader();
  DatabaseReader(const DatabaseReader&) = delete;
  DatabaseReader& operator=(const DatabaseReader&) = delete;

  // Hands over, in order, each entry whose key starts with `prefix`.
  void scan(std::string_view prefix,
            const std::function<void(std::string_view key, std::string_view value)>& on_entry) const;

  void verify_checksums() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// Changes a database, which it makes if need be. No other can have the same one open.
class DatabaseEditor {
 public:
  struct Change {
    std::vector<std::string> erased_prefixes;
    std::vector<std::pair<std::string, std::string>> entries;  // Put after the erasing.
  };

  explicit DatabaseEditor(const std::filesystem::path& folder);
  ~DatabaseEditor();
  DatabaseEditor(const DatabaseEditor&) = delete;
  DatabaseEditor& operator=(const DatabaseEditor&) = delete;

  // All of it is on disk when this returns. A crash before that leaves all or none.
  void apply(const Change& change);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace waymark
