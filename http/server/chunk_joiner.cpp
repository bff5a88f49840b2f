#include "http/server/chunk_joiner.h"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace waymark::http {
namespace {

// Of a line such as "1f;name=value".
std::size_t chunk_size(std::string_view line) {
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(line.begin(), line.end(), size, 16);
  const std::size_t next = line.find_first_not_of(" \t", static_cast<std::size_t>(end - line.begin()));
  if (end == line.begin() || (next != std::string_view::npos && line[next] != ';'))
    throw malformed_http("a chunk must begin with its size in hexadecimal");
  return error == std::errc() ? size : SIZE_MAX;
}

}  // namespace

bool ChunkJoiner::join(std::string& received, Frame& frame, std::size_t slack) {
  const std::string_view chunks = std::string_view(received).substr(frame.head_end);
  while (next_ != Part::kNone) {
    if (scanned_ == chunks.size()) return false;
    const bool is_data = next_ == Part::kData;
    if (is_data) {
      move_data(received, frame.head_end);
    } else {
      scanned_ = std::min(chunks.find('\n', scanned_), chunks.size() - 1) + 1;
    }
    if (scanned_ > frame.body_limit + slack) throw too_long("body", frame.body_limit, 413);
    if (is_data || chunks[scanned_ - 1] != '\n') continue;
    read_line(chunks.substr(line_start_, scanned_ - line_start_), frame.body_limit);
    line_start_ = scanned_;
  }
  frame.body_end = frame.head_end + joined_;
  frame.end = frame.head_end + scanned_;
  return true;
}

void ChunkJoiner::move_data(std::string& received, std::size_t head_end) {
  const std::size_t size = std::min(left_, received.size() - head_end - scanned_);
  std::memmove(&received[head_end + joined_], &received[head_end + scanned_], size);
  joined_ += size;
  line_start_ = scanned_ += size;
  left_ -= size;
  if (left_ == 0) next_ = Part::kEndOfData;
}

void ChunkJoiner::read_line(std::string_view line, std::size_t limit) {
  if (next_ == Part::kEndOfData && line != "\r\n") throw malformed_http("a chunk does not have the size that it gives");
  // A proxy might end the line at a lone CR or LF, and so see other requests than we do.
  if (!line.ends_with("\r\n") || line.find('\r') != line.size() - 2) throw malformed_http("lines must end with CR LF");
  line.remove_suffix(2);
  if (next_ == Part::kEndOfData) {
    next_ = Part::kSize;
  } else if (next_ == Part::kSize) {
    left_ = chunk_size(line);
    if (left_ > limit - joined_) throw too_long("body", limit, 413);
    next_ = left_ > 0 ? Part::kData : Part::kTrailer;
  } else if (line.empty()) {
    next_ = Part::kNone;
  } else if (line.find(':') == std::string_view::npos) {
    throw malformed_http("expected Name: value, or an empty line, after the last chunk");
  }
}

}  // namespace waymark::http
