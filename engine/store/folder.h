#pragma once

#include <filesystem>

namespace waymark {

// Throws kBadDataset unless `dataset` is a folder marked as a dataset in a format that this library reads.
void check_marker(const std::filesystem::path& dataset);

// A hidden folder beside a dataset's place, which takes that place in one step or else disappears.
class StagingFolder {
 public:
  // Refuses a `target` that holds anything but a dataset. Removes what killed builds of it left behind.
  explicit StagingFolder(const std::filesystem::path& target);
  ~StagingFolder();
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  // Marks the folder as a dataset and swaps it in. The files in it must be on disk already.
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
  int lock_ = -1;  // Held on the folder while its build lives.
};

}  // namespace waymark
