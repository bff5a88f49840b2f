#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "http/protocol/value.h"

namespace waymark::http {

// A request taken apart, before its options mean anything. It views the URL or the flags that it came from.
struct RawRequest {
  std::string_view service;
  std::string_view profile;
  std::vector<Point> points;
  std::string_view tile;  // "x,y,z", in place of points.
  std::string format;
  std::vector<std::shared_ptr<const Value>> options;
  bool has_body = false;
};

}  // namespace waymark::http
