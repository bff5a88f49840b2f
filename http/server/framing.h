#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "http/protocol/reply.h"

namespace waymark::http {

// In bytes.
struct FrameLimits {
  std::size_t request_line;
  std::size_t headers;
  std::function<std::size_t(std::string_view authorization)> body;
};

// Where the parts of one HTTP/1.x request lie in the bytes received.
struct Frame {
  std::size_t start = 0;  // After any empty lines.
  std::size_t target_start = 0;
  std::size_t target_end = 0;
  std::size_t authorization_start = 0;  // The header's value, if there is one.
  std::size_t authorization_end = 0;
  std::size_t head_end = 0;
  std::size_t body_end = 0;  // These two are not known from the head of a chunked request: see ChunkJoiner.
  std::size_t end = 0;
  std::size_t body_limit = 0;
  bool is_chunked = false;
  bool is_gzipped = false;
  bool closes = false;            // The client wants no further request on this connection.
  bool expects_continue = false;  // It waits for a "100 Continue" before it sends the body.

  std::string_view authorization(std::string_view received) const {
    return received.substr(authorization_start, authorization_end - authorization_start);
  }
};

// Compares without regard to case.
bool is_word(std::string_view text, std::string_view lower_case);

// Whether these bytes begin a HEAD request, however it goes on.
bool is_head(std::string_view received);

// "/a?b" for "http://host/a?b", as clients write it for a proxy, and "/" if that has no path. Other targets stay.
std::string_view origin_form(std::string_view target);

Refusal malformed_http(std::string_view cause);
Refusal too_long(std::string_view what, std::size_t limit, int status);

// Finds where a request ends, under our limits, so that cpp-httplib only ever sees whole and bounded ones.
class Framer {
 public:
  // Takes all bytes received since the last request ended, and looks at each only once. Returns the frame as soon
  // as the head is complete; its body may not be. Throws Refusal, after which the connection is of no use.
  std::optional<Frame> scan(std::string_view received, const FrameLimits& limits);

 private:
  void check_length(const FrameLimits& limits) const;
  void read_request_line(std::string_view line);
  void read_header(std::string_view line);
  void end_head(std::string_view received, const FrameLimits& limits);
  void read_transfer_codings();
  void read_content_codings();

  Frame frame_;
  std::size_t line_start_ = 0;
  std::size_t scanned_ = 0;
  std::size_t headers_start_ = 0;  // 0 until the request line is read.
  bool is_http_1_0_ = false;
  bool is_update_ = false;  // A PUT or PATCH, to which even an empty body means something.
  std::optional<std::size_t> body_length_;
  std::string transfer_codings_;  // The values of all such headers, each with a comma after it.
  std::string content_codings_;
};

}  // namespace waymark::http
