#include "http/server/server.h"

#include <fmt/format.h>

#include "http/server/admin.h"
#include "http/server/api.h"
#include "http/server/connection_pool.h"
#include "http/server/gunzip.h"
#include "http/server/httplib_adapter.h"

namespace waymark::http {
namespace {

// With fewer, one slow request on a small machine would hold up all others.
constexpr unsigned kFewestThreads = 4;

std::size_t request_threads(const Settings& settings) {
  return settings.threads > 0 ? settings.threads : std::max(kFewestThreads, std::thread::hardware_concurrency());
}

}  // namespace

// The ConnectionPool waits for a whole request, the HttplibAdapter parses it, and the Api answers it as a Job on the
// Schedule. The reply goes back the same way.
class Server::Impl {
 public:
  Impl(Router router, Settings settings, Log& log)
      : settings_(std::move(settings)),
        log_(log),
        schedule_(request_threads(settings_), settings_.max_queued, std::chrono::milliseconds(settings_.deadline_ms),
                  [this] { pool_->replace_this_thread(); }),
        api_(std::move(router), settings_, log,
             [this] {
               return Metrics::Readings{
                   pool_->size(), schedule_.waiting(Delay::kNewVehicle),
                   schedule_.waiting(Delay::kOutdatedVehicle) + schedule_.waiting(Delay::kLongWork)};
             }),
        adapter_(settings_.host, static_cast<int>(settings_.port), client_timeout(),
                 {std::bind_front(&Api::answer, &api_), [this] { return pool_->is_draining(); }}) {
    pool_.emplace(adapter_.listener(),
                  PoolLimits{request_threads(settings_), settings_.max_connections, settings_.max_waiting_mib << 20U,
                             client_timeout(), schedule_.deadline() + client_timeout()},
                  ConnectionHandlers{std::bind_front(&Impl::on_request, this),
                                     std::bind_front(&Impl::on_refusal, this),
                                     {settings_.max_url_kib << 10U, settings_.max_header_kib << 10U,
                                      std::bind_front(&Impl::longest_body, this)},
                                     [this] { return api_.last_reload(); }});
    pool_->start();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory, and the threads cannot be left running.
  ~Impl() {
    if (!pool_->drain(std::chrono::seconds(settings_.drain_seconds)))
      log_.write(Log::Level::kWarning,
                 fmt::format("Cutting off {} connections that did not end in time", pool_->size()));
    pool_->stop();
  }

  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  int port() const { return adapter_.port(); }
  Api& api() { return api_; }

 private:
  std::chrono::seconds client_timeout() const { return std::chrono::seconds(settings_.client_timeout_seconds); }

  std::size_t longest_body(std::string_view authorization) const {
    return bears_token(authorization, settings_.admin_token) ? settings_.max_traffic_mib << 20U
                                                             : settings_.max_body_kib << 10U;
  }

  bool on_request(Connection& connection, std::string_view received, const Frame& frame) {
    Job job(schedule_, [&] { return connection.is_client_gone(); });
    Record record;
    Request request = {job, record};
    std::string inflated;
    if (frame.is_gzipped) {
      request.inflate = [&](const OnProgress& on_progress) -> std::string_view {
        return inflated = gunzip(request.body, frame.body_limit, [&](std::size_t bytes) {
                 connection.set_inflated_bytes(bytes);
                 on_progress(bytes);
               });
      };
    }
    const bool goes_on = adapter_.serve(connection, received, frame, request);
    api_.report(request);
    return goes_on;
  }

  void on_refusal(Connection& connection, std::string_view received, const Refusal& refusal) {
    Job job(schedule_, [] { return false; });
    Record record;
    Request request = {job, record};
    adapter_.refuse(connection, received, refusal, request);
    api_.report(request);
  }

  Settings settings_;
  Log& log_;
  Schedule schedule_;
  Api api_;
  HttplibAdapter adapter_;
  std::optional<ConnectionPool> pool_;
};

Server::Server(const Router& router, const Settings& settings, Log& log)
    : impl_(std::make_unique<Impl>(router, settings, log)) {}

Server::~Server() = default;

int Server::port() const { return impl_->port(); }

void Server::reload() {
  try {
    impl_->api().reload();
  } catch (const Refusal&) {
    // It is in the log.
  }
}

}  // namespace waymark::http
