#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/utf8.h"
#include "waymark/error.h"

namespace waymark::http {

// Takes the next part of a body. False means that the client has gone, and that the rest is not wanted.
using BodySink = std::function<bool(std::string_view)>;

struct Reply {
  int status = 200;
  std::string_view content_type = "application/json; charset=UTF-8";
  std::string body;
  // If set, this makes the body instead, and tells whether it got to the end.
  std::function<bool(const BodySink&)> stream;
  // Of the stream. If it is unknown, the end of the connection marks the end of the body.
  std::optional<std::size_t> length;
  bool may_be_gzipped = false;  // It depends on the Accept-Encoding.
  bool is_gzipped = false;
  std::size_t stream_bytes = 0;  // About the memory that the stream holds.
  bool stream_works = false;     // It computes as it goes, so its job is not finished.
  bool is_repeatable = false;    // The same request on the same data would get the same bytes.
  bool is_for_any_origin = true;
  std::string_view allow{};       // The methods that the route takes, if they are to be said.
  std::string security_policy{};  // Of the page and its files.
};

// A request that is turned down, with one of OSRM's codes.
class Refusal : public std::runtime_error {
 public:
  Refusal(std::string_view code, const std::string& message, int status = 400)
      : runtime_error(message), code_(code), status_(status) {}
  explicit Refusal(const Error& error);

  std::string_view code() const { return code_; }
  int status() const { return status_; }

  // The cause of a status 500 may name the server's files, so others than its operator get only the kind.
  Reply reply(bool is_for_operator = false) const;

 private:
  std::string_view code_;
  int status_ = 400;
  std::vector<std::size_t> points_;
  bool is_damage_ = false;
};

// The exception in hand.
Refusal current_refusal();

}  // namespace waymark::http
