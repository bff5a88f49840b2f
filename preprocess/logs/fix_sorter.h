#pragma once

#include <cstdio>
#include <memory>
#include <vector>

#include "preprocess/logs/logged_fix.h"

namespace waymark {

// Sorts any number of fixes by vehicle and time. What does not fit its memory waits in a temporary file.
class FixSorter {
 public:
  explicit FixSorter(std::size_t most_in_memory = std::size_t{1} << 21U) : most_in_memory_(most_in_memory) {}

  void add(const LoggedFix& fix);

  // Calls `visit` for each, in order.
  void drain(const std::function<void(const LoggedFix&)>& visit) &&;

 private:
  // A sorted part of the file, and the next of its fixes.
  struct Run {
    std::size_t position;
    std::size_t end;
    std::vector<LoggedFix> ahead{};  // The first last.
  };

  void spill();
  bool refill(Run& run) const;

  std::size_t most_in_memory_;
  std::vector<LoggedFix> fixes_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::vector<Run> runs_;
};

}  // namespace waymark
