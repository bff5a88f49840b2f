#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "http/protocol/reply.h"
#include "http/server/gunzip.h"
#include "http/server/job.h"
#include "waymark/algorithm.h"

namespace waymark::http {

// What the log and the metrics keep of a request.
struct Record {
  std::string id;
  std::string_view service = "other";  // Always one of the program's own words.
  std::string profile{};               // Only once it is known to be one.
  int status = 0;
  std::string_view code{};  // Of a refusal.
  std::string message{};
  std::optional<SearchStats> search{};
  bool is_cached = false;

  void note(const Refusal& refusal) {
    status = refusal.status();
    code = refusal.code();
    message = refusal.what();
  }
};

struct Request {
  Job& job;
  Record& record;           // Whoever answers fills it in.
  std::string_view target;  // Its path and query, not decoded.
  std::string_view body{};
  // Set if `body` is still gzipped. Gives the plain one, which lives as long as the request, or throws a Refusal.
  std::function<std::string_view(const OnProgress&)> inflate{};
  std::string method{};
  std::string_view authorization{};
  std::string content_type{};
  std::string accept_encoding{};
  bool is_from_page = false;  // It has an Origin.

  bool only_reads() const { return method == "GET" || method == "HEAD" || method == "OPTIONS"; }
};

}  // namespace waymark::http
