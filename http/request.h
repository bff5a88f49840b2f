#pragma once

#include <functional>
#include <string_view>

namespace waymark::http {

// Why a request may take long.
enum class Delay {
  kQueued,  // It takes turns with others like it.
  kAdmin,   // It must not wait behind those.
};

struct Request {
  std::string_view method;
  std::string_view target;  // As it came, not decoded.
  std::string_view authorization{};
  std::string_view body{};
  // Call it once, before long work, so that other requests do not wait for this thread. It may throw a Refusal.
  std::function<void(Delay)> expect_delay = [](Delay /*delay*/) {};
};

}  // namespace waymark::http
