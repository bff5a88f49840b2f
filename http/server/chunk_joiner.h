#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "http/server/framing.h"

namespace waymark::http {

// Decodes one chunked body where it lies. Extensions and trailers are skipped.
class ChunkJoiner {
 public:
  // Takes all bytes received since the last request ended, looks at each only once, and moves the chunks' data up
  // behind the head. Once the body is whole, it sets the frame's `body_end` and `end`, and returns true.
  // The data must keep to the frame's limit, and all bytes together to `slack` more. Throws Refusal.
  bool join(std::string& received, Frame& frame, std::size_t slack);

 private:
  enum class Part { kSize, kData, kEndOfData, kTrailer, kNone };

  void move_data(std::string& received, std::size_t head_end);
  void read_line(std::string_view line, std::size_t limit);

  Part next_ = Part::kSize;
  std::size_t left_ = 0;  // Of the chunk in hand.
  // These three count from the end of the head.
  std::size_t joined_ = 0;
  std::size_t line_start_ = 0;
  std::size_t scanned_ = 0;
};

}  // namespace waymark::http
