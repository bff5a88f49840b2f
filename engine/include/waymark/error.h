#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace waymark {

// Later releases may add codes.
enum class ErrorCode {
  kInvalidOptions,  // The request contradicts itself or lacks something.
  kInvalidValue,    // A coordinate, profile or algorithm that does not exist.
  kNoSegment,       // No road satisfies a point's radius and bearing.
  kTooBig,          // Past a stated limit.
  kBadInput,        // A map or profile file cannot be used.
  kBadDataset,      // A dataset is missing, damaged, foreign or newer than this library.
  kIo,
};

// The one exception that the library throws on purpose. `what()` is a single line that names the cause.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, std::vector<std::size_t> points = {})
      : std::runtime_error(message), code_(code), points_(std::move(points)) {}

  ErrorCode code() const noexcept { return code_; }

  // For kNoSegment: the index of each point that found no road.
  const std::vector<std::size_t>& points() const noexcept { return points_; }

 private:
  ErrorCode code_;
  std::vector<std::size_t> points_;
};

}  // namespace waymark
