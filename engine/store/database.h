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

// Whether the making of a database there was completed.
bool is_database(const std::filesystem::path& folder);

// Whether any of a database's data is there.
bool holds_database_files(const std::filesystem::path& folder);

// Whether RocksDB gives such a name to a file of data, or to one that lists those.
bool is_database_file(std::string_view name);

// Fills a new database in one go.
class DatabaseWriter {
 public:
  explicit DatabaseWriter(const std::filesystem::path& folder);
  ~DatabaseWriter();
  DatabaseWriter(const DatabaseWriter&) = delete;
  DatabaseWriter& operator=(const DatabaseWriter&) = delete;

  // Keys must rise.
  void put(std::string_view key, std::string_view value);

  // Where in its file the next value would begin, given its key's size and its own.
  std::uint64_t offset_of_next(std::size_t key_bytes, std::size_t value_bytes) const;

  // What such a key and value take in the file.
  static std::size_t bytes_of_entry(std::size_t key_bytes, std::size_t value_bytes);

  // Everything is on disk when this returns.
  void finish();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// Never writes, and keeps working if the folder is swapped or removed. Safe to use from many threads.
class DatabaseReader {
 public:
  enum class Writer { kNone, kMayBeAtWork };

  explicit DatabaseReader(const std::filesystem::path& folder, Writer writer = Writer::kNone);
  ~DatabaseReader();
  DatabaseReader(const DatabaseReader&) = delete;
  DatabaseReader& operator=(const DatabaseReader&) = delete;

  // Hands over, in order, each entry whose key starts with `prefix`.
  void scan(std::string_view prefix,
            const std::function<void(std::string_view key, std::string_view value)>& on_entry) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// Reads values where they lie in the database's files, which it maps into memory. Otherwise like a DatabaseReader.
class MappedDatabase {
 public:
  explicit MappedDatabase(const std::filesystem::path& folder);
  ~MappedDatabase();
  MappedDatabase(const MappedDatabase&) = delete;
  MappedDatabase& operator=(const MappedDatabase&) = delete;

  // Checks the value, which must exist. It stays valid as long as this does.
  std::string_view pin(std::string_view key) const;

  // Whether a file was written to since the opening. What was checked may then be wrong, or gone.
  bool has_changed() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// Changes a database, which it makes if need be. The caller must keep other editors out.
class DatabaseEditor {
 public:
  struct Change {
    std::vector<std::string> erased_keys;
    std::vector<std::pair<std::string, std::string>> entries;  // Put after the erasing.
  };

  explicit DatabaseEditor(const std::filesystem::path& folder);
  ~DatabaseEditor();
  DatabaseEditor(const DatabaseEditor&) = delete;
  DatabaseEditor& operator=(const DatabaseEditor&) = delete;

  // All of it is on disk when this returns. A crash or an exception leaves all or none.
  void apply(const Change& change);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace waymark
