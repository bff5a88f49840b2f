#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "engine/traffic/file_source.h"
#include "waymark/router.h"

namespace waymark {

// A file that replaces some of a router's live data.
struct LiveFile {
  std::filesystem::path path;
  // Sums up what it did in a line. Throws Error.
  std::function<std::string(FileSource& source)> apply;
};

LiveFile traffic_file(const Router& router, const std::filesystem::path& path, const std::vector<std::string>& profiles,
                      std::size_t most_mib, const std::string& encoding = {});
LiveFile events_file(const Router& router, const std::filesystem::path& path, std::size_t most_mib);

// Throws kBadInput with the file's name.
std::vector<Event> read_events_file(const Router& router, const std::filesystem::path& path, std::size_t most_mib,
                                    bool needs_list);

// Applies a file whenever it has changed and come to rest, until it is destroyed.
class FileWatcher {
 public:
  using Report = std::function<void(const std::string& line, bool is_fault)>;

  // Applies it at once, unless the store has seen it before: a restart must not undo later updates.
  // If the file `is_only_source`, applies it in any case, or throws.
  FileWatcher(LiveFile file, Report report, bool is_only_source = false);

 private:
  // Its stamp is empty if there is no file.
  FileSource look() const;
  void apply(FileSource source);
  void try_to_apply(const FileSource& source);
  void watch(const std::stop_token& stop);

  LiveFile file_;
  Report report_;
  std::string handled_;  // A stamp.
  std::string last_complaint_;
  std::jthread thread_;
};

}  // namespace waymark
