#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "engine/base/geo.h"
#include "engine/clock/unix_time.h"

namespace waymark {

struct LoggedFix {
  static constexpr std::int32_t kNoOffset = INT32_MIN;

  UnixMs time;  // Without any zone or offset, local time is counted as UTC.
  Location place;
  std::uint32_t vehicle;
  std::int32_t offset_s;  // As the log has it.

  double seconds() const { return static_cast<double>(time) / 1000; }
};

// Takes what a reader finds in one file.
class FixSink {
 public:
  virtual ~FixSink() = default;

  // A name that is only good for its file, as a trip's number is, stays apart from the same in others.
  virtual std::uint32_t vehicle(std::string_view name, bool is_of_file) = 0;
  virtual void add(const LoggedFix& fix) = 0;
  virtual void skip(std::string_view cause, std::uint64_t line) = 0;
};

}  // namespace waymark
