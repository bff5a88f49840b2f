#pragma once

#include <string>

#include "engine/base/stopwatch.h"
#include "waymark/build.h"

namespace waymark::cli {

// Shows a long command's progress on standard error: as a bar on a terminal, else as plain lines.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ~ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  // Throws Interrupted once SIGINT or SIGTERM has come.
  void show(const BuildProgress& progress);

 private:
  bool is_terminal_;
  Stopwatch stopwatch_;
  std::string stage_;
  double shown_at_ = 0;
};

}  // namespace waymark::cli
