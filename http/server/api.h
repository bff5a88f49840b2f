#pragma once

#include <functional>

#include "http/protocol/reply.h"
#include "http/server/handlers.h"
#include "http/server/log.h"
#include "http/server/metrics.h"
#include "http/server/request.h"
#include "http/server/route_cache.h"
#include "http/server/settings.h"
#include "waymark/router.h"

namespace waymark::http {

// The server's routes, without its sockets. Safe to use from many threads.
class Api {
 public:
  // `read_load` tells what the connections and queues hold.
  Api(Router router, const Settings& settings, Log& log, std::function<Metrics::Readings()> read_load);

  // Answers one request, good or bad. The request must outlive the reply.
  Reply answer(Request& request);

  // Counts and logs a request whose reply is out.
  void report(const Request& request);

  // Loads the dataset again, and logs the outcome. Throws a Refusal if the old one stays.
  void reload();

  std::chrono::steady_clock::time_point last_reload() const { return last_reload_; }

 private:
  struct Endpoint;

  static const Endpoint* endpoint_for(std::string_view target);

  Reply dispatch(const Endpoint& endpoint, Request& request, std::string_view target);
  template <Reply (Handlers::*kHandler)(RawRequest) const>
  Reply on_service(const Request& request, std::string_view target);
  Reply on_route(const Request& request, std::string_view target);
  Reply on_traffic(const Request& request, std::string_view target);
  Reply on_events(const Request& request, std::string_view target);
  Reply on_admin(const Request& request, std::string_view target);
  Reply on_health(const Request& request, std::string_view target);
  Reply on_page(const Request& request, std::string_view target);
  Reply on_info(const Request& request, std::string_view target);
  Reply on_metrics(const Request& request, std::string_view target);
  Reply on_openapi(const Request& request, std::string_view target);

  Router router_;
  const Settings& settings_;
  Log& log_;
  std::function<Metrics::Readings()> read_load_;
  RouteCache route_cache_;
  Metrics metrics_;
  std::atomic<std::chrono::steady_clock::time_point> last_reload_{};
};

}  // namespace waymark::http
