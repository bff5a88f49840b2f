#include "http/server/framing.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "http/protocol/url.h"

namespace waymark::http {
namespace {

// With its CR LF. This is compiled into cpp-httplib, which would answer 400.
constexpr std::size_t kLongestHeader = 8192;

bool is_gzip(std::string_view coding) { return is_word(coding, "gzip") || is_word(coding, "x-gzip"); }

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

bool is_head(std::string_view received) {
  return received.substr(std::min(received.size(), received.find_first_not_of("\r\n"))).starts_with("HEAD ");
}

std::string_view origin_form(std::string_view target) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (!is_word(target.substr(0, scheme.size()), scheme)) continue;
    const std::size_t path = target.find_first_of("/?", scheme.size());
    return path != std::string_view::npos && target[path] == '/' ? target.substr(path) : "/";
  }
  return target;
}

Refusal malformed_http(std::string_view cause) {
  return {"InvalidUrl", fmt::format("Malformed HTTP request: {}.", cause)};
}

Refusal too_long(std::string_view what, std::size_t limit, int status) {
  return {"TooBig", fmt::format("The {} is longer than the limit of {} bytes.", what, limit), status};
}

std::optional<Frame> Framer::scan(std::string_view received, const FrameLimits& limits) {
  while (frame_.head_end == 0) {
    const std::size_t newline = received.find('\n', scanned_);
    scanned_ = newline == std::string_view::npos ? received.size() : newline + 1;
    check_length(limits);
    if (newline == std::string_view::npos) return std::nullopt;

    std::string_view line = received.substr(line_start_, newline - line_start_);
    if (!line.ends_with('\r')) throw malformed_http("lines must end with CR LF");
    line.remove_suffix(1);
    if (headers_start_ == 0) {
      if (!line.empty()) read_request_line(line);
    } else if (line.empty()) {
      end_head(received, limits);
    } else {
      read_header(line);
    }
    line_start_ = scanned_;
  }
  return frame_;
}

// It names the limit that was passed first, however many bytes came at once.
void Framer::check_length(const FrameLimits& limits) const {
  if (headers_start_ == 0) {
    if (scanned_ > limits.request_line) throw too_long("URL", limits.request_line, 414);
  } else if (line_start_ + kLongestHeader < headers_start_ + limits.headers) {
    if (scanned_ - line_start_ > kLongestHeader) throw too_long("line of one header", kLongestHeader, 431);
  } else if (scanned_ - headers_start_ > limits.headers) {
    throw too_long("list of headers", limits.headers, 431);
  }
}

void Framer::read_request_line(std::string_view line) {
  const std::size_t first_space = line.find(' ');
  const std::size_t last_space = line.rfind(' ');
  const std::string_view version = line.substr(last_space + 1);
  if (first_space == last_space || (version != "HTTP/1.1" && version != "HTTP/1.0"))
    throw malformed_http("expected METHOD URL HTTP/1.1");
  if (line.find(' ', first_space + 1) != last_space) throw malformed_http("the URL holds a space");
  frame_.start = line_start_;
  frame_.target_start = line_start_ + first_space + 1;
  frame_.target_end = line_start_ + last_space;
  frame_.closes = is_http_1_0_ = version == "HTTP/1.0";
  is_update_ = line.starts_with("PUT ") || line.starts_with("PATCH ");
  headers_start_ = scanned_;
}

void Framer::read_header(std::string_view line) {
  const std::size_t colon = line.find(':');
  const std::string_view name = line.substr(0, colon);
  if (colon == std::string_view::npos || name.empty() || trim(name) != name)
    throw malformed_http("expected Name: value");
  const std::string_view value = trim(line.substr(colon + 1));
  if (is_word(name, "connection")) {
    for (const std::string_view word : split(value, ',')) frame_.closes |= is_word(trim(word), "close");
  } else if (is_word(name, "authorization")) {
    frame_.authorization_start = line_start_ + static_cast<std::size_t>(value.data() - line.data());
    frame_.authorization_end = frame_.authorization_start + value.size();
  } else if (is_word(name, "expect")) {
    frame_.expects_continue = is_word(value, "100-continue") && !is_http_1_0_;
  } else if (is_word(name, "transfer-encoding")) {
    transfer_codings_.append(value) += ',';
  } else if (is_word(name, "content-encoding")) {
    content_codings_.append(value) += ',';
  } else if (is_word(name, "content-length")) {
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(value.begin(), value.end(), length);
    if (error != std::errc() || end != value.end() || body_length_.value_or(length) != length)
      throw malformed_http("Content-Length must be one number");
    body_length_ = length;
  }
}

void Framer::end_head(std::string_view received, const FrameLimits& limits) {
  if (!transfer_codings_.empty()) read_transfer_codings();
  // Some clients put their Content-Encoding on every request, with a body or without.
  if (frame_.is_chunked || body_length_.value_or(0) > 0 || is_update_) read_content_codings();
  frame_.body_limit = limits.body(frame_.authorization(received));
  if (body_length_ > frame_.body_limit) throw too_long("body", frame_.body_limit, 413);
  frame_.head_end = scanned_;
  frame_.end = frame_.body_end = scanned_ + body_length_.value_or(0);
}

// Where a proxy might see another end of the body than we do, the request is refused.
void Framer::read_transfer_codings() {
  if (body_length_) throw malformed_http("it has both Content-Length and Transfer-Encoding");
  if (is_http_1_0_) throw malformed_http("HTTP/1.0 has no Transfer-Encoding");
  const std::vector<std::string> codings = split_names(transfer_codings_);
  if (codings.empty() || !is_word(codings.back(), "chunked"))
    throw malformed_http("Transfer-Encoding must end with chunked");
  frame_.is_chunked = true;
  frame_.is_gzipped = is_gzip(codings.front());
  if (codings.size() > (frame_.is_gzipped ? 2U : 1U))
    throw Refusal("NotImplemented", R"(Transfer-Encoding may be "chunked" or "gzip, chunked".)", 501);
}

void Framer::read_content_codings() {
  for (const std::string& coding : split_names(content_codings_)) {
    if (is_word(coding, "identity")) continue;
    if (!is_gzip(coding) || frame_.is_gzipped)
      throw Refusal("InvalidContentType", "Content-Encoding may only be gzip, applied once.", 415);
    frame_.is_gzipped = true;
  }
}

}  // namespace waymark::http
