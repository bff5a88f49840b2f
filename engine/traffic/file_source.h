#pragma once

#include <string>

#include "engine/clock/unix_time.h"

namespace waymark {

// Tells that an update is the content of a watched file, and what became of it.
struct FileSource {
  std::string stamp;  // Differs after any write.
  UnixMs changed = 0;
  // At a start, a file that has been applied already must not undo the updates since.
  bool only_if_new = false;

  bool was_passed_over = false;
  // If the store cannot take it, it is in force nonetheless, as the file keeps it. This is then the cause.
  std::string unsaved{};
};

}  // namespace waymark
