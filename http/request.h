#pragma once

#include <functional>
#include <string_view>

namespace waymark::http {

// Why a request may take long.
enum class Delay {
  kNewVehicle,  // These two wait in separate queues, so that a flood of one kind holds up only its own.
  kLongWork,
  kAdmin,  // It waits in neither.
};

struct Request {
  std::string_view method;
  std::string_view target;  // As it came, not decoded.
  std::string_view authorization{};
  std::string_view content_type{};
  std::string_view accept_encoding{};
  std::string_view body{};
  // Call it once, before long work, so that other requests do not wait for this thread. It may throw a Refusal.
  std::function<void(Delay)> expect_delay = [](Delay /*delay*/) {};
};

}  // namespace waymark::http
