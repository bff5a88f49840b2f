#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "http/server/request.h"
#include "http/server/route_cache.h"
#include "waymark/router.h"

namespace waymark::http {

// Counts what the server does, for Prometheus. Safe to use from many threads.
class Metrics {
 public:
  // What others have counted, at the moment of asking.
  struct Readings {
    std::size_t connections = 0;
    std::size_t waiting_for_vehicles = 0;
    std::size_t waiting_for_long_work = 0;
    std::uint64_t dropped_log_lines = 0;
    RouteCache::Figures route_cache{};
  };

  Metrics();
  ~Metrics();
  Metrics(const Metrics&) = delete;
  Metrics& operator=(const Metrics&) = delete;

  void count_request(const Record& record, double seconds);
  void count_reload(bool has_succeeded);

  std::string text(const Router& router, const Readings& readings) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace waymark::http
