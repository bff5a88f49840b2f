#include "http/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <random>

#include "http/admin.h"
#include "http/api.h"
#include "http/connection_pool.h"

namespace waymark::http {
namespace {

// With fewer, one slow request on a small machine would hold up all others.
constexpr unsigned kFewestThreads = 4;

// Shows cpp-httplib one request's head, and passes what it writes on to the connection.
// Its releases differ in their virtual functions, so those that some lack cannot say `override`.
// NOLINTBEGIN(modernize-use-override,readability-convert-member-functions-to-static)
class MemoryStream : public httplib::Stream {
 public:
  MemoryStream(std::string head, Connection& connection, Job& job)
      : head_(std::move(head)), connection_(connection), job_(job) {}

  ssize_t read(char* out, std::size_t size) {
    const std::size_t copied = head_.copy(out, size, position_);
    position_ += copied;
    return static_cast<ssize_t>(copied);
  }

  ssize_t write(const char* bytes, std::size_t size) {
    return connection_.send({bytes, size}, &job_) ? static_cast<ssize_t>(size) : -1;
  }

  bool is_readable() const { return true; }
  bool is_writable() const { return true; }
  bool wait_readable() const { return true; }
  bool wait_writable() const { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  socket_t socket() const { return 0; }  // A real one above FD_SETSIZE would be refused.
  time_t duration() const { return 0; }

 private:
  std::string head_;
  std::size_t position_ = 0;
  Connection& connection_;
  Job& job_;
};
// NOLINTEND(modernize-use-override,readability-convert-member-functions-to-static)

// The head with a short target. It lacks any Range, which cpp-httplib would parse with a regular expression and obey.
std::string head_to_parse(std::string_view received, const Frame& frame) {
  std::string head(received.substr(frame.start, frame.target_start - frame.start));
  head += '/';
  for (std::string_view rest = received.substr(frame.target_end, frame.head_end - frame.target_end); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    if (!is_word(line.substr(0, line.find(':')), "range")) head += line;
    rest.remove_prefix(line.size());
  }
  return head;
}

// The client's own, if that is harmless in a header and a log. cpp-httplib has percent-decoded it.
std::string request_id(std::string given) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  };
  if (!given.empty() && given.size() <= 64 && std::ranges::all_of(given, is_plain)) return given;
  static const std::uint32_t process = std::random_device()();
  static std::atomic<std::uint64_t> count = 0;
  return fmt::format("{:08x}-{:x}", process, ++count);
}

void set_headers(const Reply& reply, httplib::Response& response) {
  if (reply.is_for_any_origin) response.set_header("Access-Control-Allow-Origin", "*");
  if (reply.is_gzipped) {
    response.set_header("Content-Encoding", "gzip");
    response.set_header("Vary", "Accept-Encoding");
  }
  if (!reply.security_policy.empty()) {
    response.set_header("Content-Security-Policy", reply.security_policy);
    response.set_header("X-Content-Type-Options", "nosniff");
    response.set_header("Cache-Control", "no-cache");  // The files of two releases must not mix.
  }
  if (reply.status == 401) response.set_header("WWW-Authenticate", "Bearer");
  if (reply.status == 503) response.set_header("Retry-After", "1");
  if (reply.allow.empty()) return;
  response.set_header("Allow", std::string(reply.allow));
  if (!reply.is_for_any_origin) return;
  response.set_header("Access-Control-Allow-Methods", std::string(reply.allow));
  response.set_header("Access-Control-Allow-Headers", "X-Requested-With, Content-Type");
}

// One request, as the handlers need it. cpp-httplib shares those among threads.
struct Exchange {
  Connection& connection;
  Request& request;
  const Refusal* refusal = nullptr;  // If the request could not even be read.
  bool ends_connection = false;

  void respond(Reply reply, httplib::Response& response) {
    response.status = request.record.status = reply.status;
    if (request.record.id.empty()) request.record.id = request_id({});
    response.set_header("X-Request-Id", request.record.id);
    set_headers(reply, response);
    connection.set_reply_bytes(reply.body.capacity() + reply.stream_bytes);
    ends_connection |= reply.stream && !reply.length;
    const std::string type(reply.content_type);
    if (!reply.stream) {
      response.set_header("Content-Type", type);
      response.body = std::move(reply.body);
    } else if (reply.length) {
      response.set_content_provider(
          *reply.length, type,
          [this, stream = std::move(reply.stream)](std::size_t, std::size_t, httplib::DataSink& sink) {
            return send(stream, sink);
          });
    } else {
      response.set_content_provider(type,
                                    [this, stream = std::move(reply.stream)](std::size_t, httplib::DataSink& sink) {
                                      const bool sent = send(stream, sink);
                                      sink.done();
                                      return sent;
                                    });
    }
  }

  // The status line is out by now, so a reset is the only way left to tell of a failure.
  bool send(const std::function<bool(const BodySink&)>& stream, httplib::DataSink& sink) const {
    try {
      if (stream([&](std::string_view part) { return sink.write(part.data(), part.size()); })) return true;
      throw Refusal("ClientGone", "The client did not take the whole reply.", 499);
    } catch (const std::exception&) {
      request.record.note(current_refusal());
      connection.abort();
      return false;
    }
  }

  void turn_down(const Refusal& cause, httplib::Response& response) {
    request.record.note(cause);
    ends_connection = true;
    respond(cause.reply(), response);
  }
};

thread_local Exchange* exchange = nullptr;

std::size_t request_threads(const Settings& settings) {
  return settings.threads > 0 ? settings.threads : std::max(kFewestThreads, std::thread::hardware_concurrency());
}

}  // namespace

// cpp-httplib binds, parses headers and writes replies. As packaged it caps URLs at 8 KB, bounds nothing else, gives
// each open connection a thread, stops listening for good after a passing error, and drops the bodies in hand when
// it is stopped. So a ConnectionPool has the sockets, and hands whole requests back.
class Server::Impl : public httplib::Server {
 public:
  Impl(Router router, Settings settings, Log& log)
      : settings_(std::move(settings)),
        log_(log),
        schedule_{{request_threads(settings_), settings_.max_queued},
                  {request_threads(settings_), settings_.max_queued},
                  std::chrono::milliseconds(settings_.deadline_ms),
                  [this] { pool_->replace_this_thread(); }},
        api_(std::move(router), settings_, log, [this] {
          return Metrics::Readings{pool_->size(), schedule_.new_vehicles.waiting(), schedule_.long_work.waiting()};
        }) {
    install_handlers();
    bind_address();
    const std::chrono::seconds timeout(settings_.client_timeout_seconds);
    pool_.emplace(svr_sock_,
                  PoolLimits{request_threads(settings_), settings_.max_connections, settings_.max_waiting_mib << 20U,
                             timeout, schedule_.deadline + timeout},
                  ConnectionHandlers{std::bind_front(&Impl::on_request, this),
                                     std::bind_front(&Impl::on_refusal, this),
                                     {settings_.max_url_kib << 10U, settings_.max_header_kib << 10U,
                                      std::bind_front(&Impl::longest_body, this)},
                                     [this] { return api_.last_reload(); }});
    pool_->start();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory, and the threads cannot be left running.
  ~Impl() override {
    if (!pool_->drain(std::chrono::seconds(settings_.drain_seconds)))
      log_.write(Log::Level::kWarning,
                 fmt::format("Cutting off {} connections that did not end in time", pool_->size()));
    pool_->stop();
  }

  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  int port() const { return port_; }
  Api& api() { return api_; }

 private:
  std::size_t longest_body(std::string_view authorization) const {
    return bears_token(authorization, settings_.admin_token) ? settings_.max_traffic_mib << 20U
                                                             : settings_.max_body_kib << 10U;
  }

  void install_handlers() {
    set_keep_alive_timeout(static_cast<time_t>(settings_.client_timeout_seconds));
    set_keep_alive_max_count(INT32_MAX);
    // Its regular-expression routes overflow the stack on long paths.
    set_pre_routing_handler([this](const httplib::Request& /*request*/, httplib::Response& response) {
      exchange->refusal != nullptr ? exchange->turn_down(*exchange->refusal, response)
                                   : exchange->respond(api_.answer(exchange->request), response);
      return HandlerResponse::Handled;
    });
    set_error_handler(HandlerWithResponse([](const httplib::Request& /*request*/, httplib::Response& response) {
      if (!response.body.empty()) return HandlerResponse::Unhandled;
      exchange->turn_down(
          {"InvalidUrl", "Malformed HTTP request: an unknown method, or a header of more than 8 KiB.", response.status},
          response);
      response.set_header("Content-Length", std::to_string(response.body.size()));
      return HandlerResponse::Unhandled;
    }));
    set_post_routing_handler([this](const httplib::Request& /*request*/, httplib::Response& response) {
      response.headers.erase("Accept-Ranges");
      exchange->ends_connection |= pool_->is_draining();
      if (exchange->ends_connection && response.headers.erase("Keep-Alive") > 0)
        response.set_header("Connection", "close");
    });
  }

  void bind_address() {
    set_tcp_nodelay(true);
    // Its default, SO_REUSEPORT, lets a second server share the port unnoticed.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    errno = 0;
    port_ = settings_.port == 0 ? bind_to_any_port(settings_.host) : static_cast<int>(settings_.port);
    if (port_ < 0 || (settings_.port != 0 && !bind_to_port(settings_.host, port_))) {
      const bool is_known = errno == EADDRINUSE || errno == EACCES || errno == EADDRNOTAVAIL;
      throw Error(ErrorCode::kIo, fmt::format("cannot listen on {}:{}: {}", settings_.host, settings_.port,
                                              is_known ? std::generic_category().message(errno) : "no such host"));
    }
    ::listen(svr_sock_, SOMAXCONN);  // Its own backlog is 5.
  }

  bool on_request(Connection& connection, std::string_view received, const Frame& frame) {
    const auto part = [&](std::size_t start, std::size_t end) { return received.substr(start, end - start); };
    Job job(schedule_, [&] { return connection.is_client_gone(); });
    Record record;
    Request request = {.job = job,
                       .record = record,
                       .target = part(frame.target_start, frame.target_end),
                       .body = part(frame.head_end, frame.end),
                       .authorization = frame.authorization(received)};
    return run({connection, request}, head_to_parse(received, frame), frame.closes, [&](httplib::Request& parsed) {
      record.id = request_id(parsed.get_header_value("X-Request-Id"));
      request.method = parsed.method;
      request.content_type = parsed.get_header_value("Content-Type");
      request.accept_encoding = parsed.get_header_value("Accept-Encoding");
      request.is_from_page = parsed.has_header("Origin");
      // Left alone, these make it compress with brotli, and send a second "100 Continue".
      parsed.headers.erase("Accept-Encoding");
      parsed.headers.erase("Expect");
    });
  }

  void on_refusal(Connection& connection, const Refusal& refusal) {
    Job job(schedule_, [] { return false; });
    Record record;
    Request request = {job, record};
    run({connection, request, &refusal}, "GET / HTTP/1.1\r\n\r\n", true, nullptr);
  }

  // Tells whether another request may follow.
  bool run(Exchange current, std::string head, bool closes, const std::function<void(httplib::Request&)>& set_up) {
    MemoryStream stream(std::move(head), current.connection, current.request.job);
    exchange = &current;
    const bool written = process(*this, stream, closes, set_up);
    exchange = nullptr;
    api_.report(current.request);
    return written && !current.ends_connection;
  }

  // Release 0.18 added the addresses to `process_request`.
  static bool process(auto& self, MemoryStream& stream, bool closes,
                      const std::function<void(httplib::Request&)>& set_up) {
    bool closed = false;
    if constexpr (requires { self.process_request(stream, closes, closed, set_up); }) {
      return self.process_request(stream, closes, closed, set_up);
    } else {
      return self.process_request(stream, "", 0, "", 0, closes, closed, set_up);
    }
  }

  Settings settings_;
  Log& log_;
  int port_ = 0;
  Schedule schedule_;
  Api api_;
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
