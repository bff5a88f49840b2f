#include "http/server/framing.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "http/protocol/url.h"

namespace waymark::http {
namespace {

Refusal bad_request(std::string_view cause) {
  return {"InvalidUrl", fmt::format("Malformed HTTP request: {}.", cause)};
}

Refusal too_big(std::string_view what, std::size_t limit, int status) {
  return {"TooBig", fmt::format("The {} is longer than the limit of {} bytes.", what, limit), status};
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

bool is_word(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, [](char letter, char wanted) {
    return letter == wanted || (letter >= 'A' && letter <= 'Z' && letter - 'A' + 'a' == wanted);
  });
}

std::optional<Frame> Framer::scan(std::string_view received, const FrameLimits& limits) {
  while (frame_.head_end == 0) {
    const std::size_t newline = received.find('\n', scanned_);
    scanned_ = newline == std::string_view::npos ? received.size() : newline + 1;
    if (headers_start_ == 0 && scanned_ > limits.request_line) throw too_big("URL", limits.request_line, 414);
    if (headers_start_ > 0 && scanned_ - headers_start_ > limits.headers)
      throw too_big("list of headers", limits.headers, 431);
    if (newline == std::string_view::npos) return std::nullopt;

    std::string_view line = received.substr(line_start_, newline - line_start_);
    if (!line.ends_with('\r')) throw bad_request("lines must end with CR LF");
    line.remove_suffix(1);
    if (headers_start_ == 0) {
      if (!line.empty()) read_request_line(line);
    } else if (line.empty()) {
      const std::size_t limit = limits.body(frame_.authorization(received));
      if (body_length_ > limit) throw too_big("body", limit, 413);
      frame_.head_end = scanned_;
      frame_.end = scanned_ + body_length_.value_or(0);
    } else {
      read_header(line);
    }
    line_start_ = scanned_;
  }
  return frame_;
}

void Framer::read_request_line(std::string_view line) {
  const std::size_t first_space = line.find(' ');
  const std::size_t last_space = line.rfind(' ');
  const std::string_view version = line.substr(last_space + 1);
  if (first_space == last_space || (version != "HTTP/1.1" && version != "HTTP/1.0"))
    throw bad_request("expected METHOD URL HTTP/1.1");
  if (line.find(' ', first_space + 1) != last_space) throw bad_request("the URL holds a space");
  frame_.start = line_start_;
  frame_.target_start = line_start_ + first_space + 1;
  frame_.target_end = line_start_ + last_space;
  frame_.closes = version == "HTTP/1.0";
  headers_start_ = scanned_;
}

void Framer::read_header(std::string_view line) {
  const std::size_t colon = line.find(':');
  const std::string_view name = line.substr(0, colon);
  if (colon == std::string_view::npos || name.empty() || trim(name) != name) throw bad_request("expected Name: value");
  const std::string_view value = trim(line.substr(colon + 1));
  if (is_word(name, "connection")) {
    for (const std::string_view word : split(value, ',')) frame_.closes |= is_word(trim(word), "close");
  } else if (is_word(name, "authorization")) {
    frame_.authorization_start = line_start_ + static_cast<std::size_t>(value.data() - line.data());
    frame_.authorization_end = frame_.authorization_start + value.size();
  } else if (is_word(name, "expect")) {
    frame_.expects_continue = is_word(value, "100-continue");
  } else if (is_word(name, "transfer-encoding")) {
    throw Refusal("InvalidUrl", "A body needs a Content-Length; Transfer-Encoding is not supported.", 411);
  } else if (is_word(name, "content-length")) {
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(value.begin(), value.end(), length);
    if (error != std::errc() || end != value.end() || body_length_.value_or(length) != length)
      throw bad_request("Content-Length must be one number");
    body_length_ = length;
  }
}

}  // namespace waymark::http
