#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "waymark/router.h"

namespace waymark {

// Replaces the live speeds of `profiles` with the file's, and sums that up in a line. Throws Error.
std::string apply_traffic_file(const Router& router, const std::filesystem::path& file,
                               const std::vector<std::string>& profiles, std::size_t most_mib,
                               std::string_view encoding = {});

// Applies a traffic file whenever it has changed and come to rest, until it is destroyed.
class TrafficFileWatcher {
 public:
  using Report = std::function<void(const std::string& line, bool is_fault)>;

  // Applies it at once to the profiles whose stored traffic is older: a restart must not undo later updates.
  // If the file `is_only_source`, applies it to all, or throws.
  TrafficFileWatcher(Router router, std::filesystem::path file, std::vector<std::string> profiles, std::size_t most_mib,
                     Report report, bool is_only_source = false, std::string encoding = {});

 private:
  // Differs after any write or replacement. All zero if there is no file.
  struct Stamp {
    std::uint64_t inode = 0;
    std::int64_t bytes = 0;
    std::chrono::nanoseconds changed{};

    bool operator==(const Stamp&) const = default;
  };

  Stamp look() const;
  void apply(const Stamp& stamp, const std::vector<std::string>& profiles);
  void watch(const std::stop_token& stop);

  Router router_;
  std::filesystem::path file_;
  std::vector<std::string> profiles_;
  std::size_t most_mib_;
  std::string encoding_;
  Report report_;
  Stamp handled_;
  std::string last_complaint_;
  std::jthread thread_;
};

}  // namespace waymark
