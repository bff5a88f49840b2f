#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace waymark::http {

// Is told how many bytes there are so far, at least every 16 KiB read or written. It may wait, or throw.
using OnProgress = std::function<void(std::size_t bytes)>;

// Inflates a body of one or more gzip members. Throws a Refusal unless all are sound, and make at most `limit` bytes.
std::string gunzip(std::string_view gzipped, std::size_t limit, const OnProgress& on_progress);

}  // namespace waymark::http
