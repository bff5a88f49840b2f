#pragma once

#include <filesystem>

namespace waymark {

// Throws kBadDataset unless the folder is marked as a dataset in a format that this library reads.
void check_marker(const std::filesystem::path& dataset);

// For a file or a folder. Throws std::system_error.
void flush_to_disk(const std::filesystem::path& path);

// Holds on to a folder, whatever becomes of its name.
class OpenFolder {
 public:
  // Throws std::system_error.
  explicit OpenFolder(std::filesystem::path path);
  OpenFolder(OpenFolder&& other) noexcept;
  OpenFolder& operator=(OpenFolder&&) = delete;
  ~OpenFolder();

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }

  // False if another has the lock. It waits a while for those who only share it. A lock ends with this object, or its
  // process. Both throw std::system_error.
  bool try_lock() const;
  bool try_lock_shared() const;

  // Whether its path now leads elsewhere, or nowhere.
  bool has_moved() const;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

// A hidden folder beside a dataset's place, which takes that place in one step or else disappears.
class StagingFolder {
 public:
  // Refuses a `target` that holds anything but a dataset. Removes what killed builds of it left behind.
  explicit StagingFolder(const std::filesystem::path& target);
  ~StagingFolder();
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;

  const std::filesystem::path& path() const { return folder_.path(); }

  // Marks the folder as a dataset and swaps it in. The files in it must be on disk already.
  void commit();

 private:
  std::filesystem::path target_;
  OpenFolder folder_;  // Locked while its build lives.
};

}  // namespace waymark
