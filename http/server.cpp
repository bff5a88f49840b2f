#include "http/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include "http/admin.h"
#include "http/api.h"
#include "http/connection_pool.h"
#include "http/slow_lane.h"

namespace waymark::http {
namespace {

// With fewer, one slow request on a small machine would hold up all others.
constexpr unsigned kFewestThreads = 4;

// Shows cpp-httplib one request's head, and passes what it writes on to the connection.
// Its releases differ in their virtual functions, so those that some lack cannot say `override`.
// NOLINTBEGIN(modernize-use-override,readability-convert-member-functions-to-static)
class MemoryStream : public httplib::Stream {
 public:
  MemoryStream(std::string head, Connection& connection) : head_(std::move(head)), connection_(connection) {}

  ssize_t read(char* out, std::size_t size) {
    const std::size_t copied = head_.copy(out, size, position_);
    position_ += copied;
    return static_cast<ssize_t>(copied);
  }

  ssize_t write(const char* bytes, std::size_t size) {
    return connection_.send({bytes, size}) ? static_cast<ssize_t>(size) : -1;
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
};
// NOLINTEND(modernize-use-override,readability-convert-member-functions-to-static)

// The listening thread only hands sockets on, so it needs no threads behind it.
class InlineQueue : public httplib::TaskQueue {
 public:
  using Accepted = decltype(std::declval<TaskQueue>().enqueue(nullptr));  // void or bool, by release.

  Accepted enqueue(std::function<void()> task) override {
    task();
    return static_cast<Accepted>(true);
  }

  void shutdown() override {}
};

void fill_response(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("Access-Control-Allow-Origin", "*");
  if (reply.is_gzipped) {
    response.set_header("Content-Encoding", "gzip");
    response.set_header("Vary", "Accept-Encoding");
  }
  if (reply.status == 401) response.set_header("WWW-Authenticate", "Bearer");
  if (reply.status == 503) response.set_header("Retry-After", "1");
  if (reply.status == 204 || reply.status == 405) {
    response.set_header("Allow", "GET, HEAD, POST, OPTIONS");
    response.set_header("Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS");
    response.set_header("Access-Control-Allow-Headers", "X-Requested-With, Content-Type");
  }
  const std::string type(reply.content_type);
  if (!reply.stream) {
    response.set_header("Content-Type", type);
    response.body = std::move(reply.body);
    return;
  }
  auto send_all = [stream = std::move(reply.stream)](httplib::DataSink& sink) {
    return stream([&](std::string_view part) { return sink.write(part.data(), part.size()); });
  };
  if (reply.length) {
    response.set_content_provider(
        *reply.length, type,
        [send = std::move(send_all)](std::size_t, std::size_t, httplib::DataSink& sink) { return send(sink); });
  } else {
    response.set_content_provider(type, [send = std::move(send_all)](std::size_t, httplib::DataSink& sink) {
      const bool sent = send(sink);
      sink.done();
      return sent;
    });
  }
}

// What the handlers, which cpp-httplib shares among threads, need to know of this thread's request.
struct Exchange {
  const Refusal* refusal = nullptr;
  Request* request = nullptr;
  bool ends_connection = false;
};

thread_local Exchange exchange;

}  // namespace

// cpp-httplib listens, parses headers and writes replies. As packaged it caps URLs at 8 KB, bounds nothing else and
// gives each open connection a thread, so the sockets go to a ConnectionPool, which hands whole requests back.
class Server::Impl : public httplib::Server {
 public:
  Impl(Router router, Settings settings)
      : router_(std::move(router)),
        settings_(std::move(settings)),
        new_vehicles_(threads(), settings_.max_queued),
        long_work_(threads(), settings_.max_queued) {
    install_handlers();
    bind_address();
    pool_ = std::make_unique<ConnectionPool>(threads(), ConnectionHandlers{std::bind_front(&Impl::on_request, this),
                                                                           std::bind_front(&Impl::on_refusal, this),
                                                                           std::bind_front(&Impl::longest_body, this)});
    listener_ = std::thread([this] { listen_after_bind(); });
    while (!is_running()) std::this_thread::yield();  // Before that, `stop` would do nothing.
  }

  ~Impl() override {
    stop();
    listener_.join();
    pool_->stop();
  }

  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  int port() const { return port_; }

 private:
  std::size_t threads() const {
    return settings_.threads > 0 ? settings_.threads : std::max(kFewestThreads, std::thread::hardware_concurrency());
  }

  std::size_t longest_body(std::string_view authorization) const {
    return bears_token(authorization, settings_.admin_token) ? settings_.max_traffic_mib << 20U : kLongestBody;
  }

  void install_handlers() {
    new_task_queue = [] { return new InlineQueue; };
    set_keep_alive_timeout(kClientTimeout.count());
    set_keep_alive_max_count(INT32_MAX);
    // Its regular-expression routes overflow the stack on long paths.
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (exchange.request != nullptr) exchange.request->method = request.method;
      Reply reply =
          exchange.request != nullptr ? answer(router_, settings_, *exchange.request) : exchange.refusal->reply();
      exchange.ends_connection = reply.stream && !reply.length;
      fill_response(std::move(reply), response);
      return HandlerResponse::Handled;
    });
    set_error_handler(HandlerWithResponse([](const httplib::Request& /*request*/, httplib::Response& response) {
      if (!response.body.empty()) return HandlerResponse::Unhandled;
      exchange.ends_connection = true;
      fill_response(Refusal("InvalidUrl", "Malformed HTTP request: an unknown method, or a bad or overlong header.",
                            response.status)
                        .reply(),
                    response);
      response.set_header("Content-Length", std::to_string(response.body.size()));
      return HandlerResponse::Unhandled;
    }));
    set_post_routing_handler([](const httplib::Request& /*request*/, httplib::Response& response) {
      if (exchange.ends_connection && response.headers.erase("Keep-Alive") > 0)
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

  bool process_and_close_socket(socket_t socket) override {
    pool_->add(socket);
    return true;
  }

  bool on_request(Connection& connection, std::string_view received, const Frame& frame) {
    const auto part = [&](std::size_t start, std::size_t end) { return received.substr(start, end - start); };
    std::string head(part(frame.start, frame.target_start));
    head.append("/").append(part(frame.target_end, frame.head_end));
    MemoryStream stream(std::move(head), connection);
    std::optional<SlowLane::Turn> turn;
    const auto step_aside = [&] { pool_->replace_this_thread(); };
    Request ours = {.target = part(frame.target_start, frame.target_end),
                    .authorization = frame.authorization(received),
                    .body = part(frame.head_end, frame.end),
                    .expect_delay = [&](Delay delay) {
                      if (delay == Delay::kAdmin) return step_aside();
                      turn.emplace(delay == Delay::kNewVehicle ? new_vehicles_ : long_work_, step_aside);
                    }};
    exchange = {.request = &ours};
    std::string content_type;
    std::string accept_encoding;
    const bool written = process(*this, stream, frame.closes, [&](httplib::Request& request) {
      ours.content_type = content_type = request.get_header_value("Content-Type");
      ours.accept_encoding = accept_encoding = request.get_header_value("Accept-Encoding");
      // Left alone, these make it compress with brotli, multiply the reply, and send a second "100 Continue".
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();
      request.headers.erase("Expect");
    });
    return written && !exchange.ends_connection;
  }

  void on_refusal(Connection& connection, const Refusal& refusal) {
    MemoryStream stream("GET / HTTP/1.1\r\n\r\n", connection);
    exchange = {.refusal = &refusal};
    process(*this, stream, true, nullptr);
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

  Router router_;
  Settings settings_;
  int port_ = 0;
  SlowLane new_vehicles_;
  SlowLane long_work_;
  std::unique_ptr<ConnectionPool> pool_;
  std::thread listener_;
};

Server::Server(const Router& router, const Settings& settings) : impl_(std::make_unique<Impl>(router, settings)) {}

Server::~Server() = default;

int Server::port() const { return impl_->port(); }

}  // namespace waymark::http
