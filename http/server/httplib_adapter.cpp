#include "http/server/httplib_adapter.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <random>
#include <utility>

namespace waymark::http {
namespace {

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

// The head with a short target, and only the headers that `serve` asks cpp-httplib for. It would act on others: obey a
// Range, or send a second "100 Continue".
std::string head_to_parse(std::string_view received, const Frame& frame) {
  constexpr auto kWanted =
      std::to_array<std::string_view>({"accept-encoding", "content-type", "origin", "x-request-id"});
  std::string head(received.substr(frame.start, frame.target_start - frame.start));
  head += "/ HTTP/1.1\r\n";
  for (std::string_view rest = received.substr(frame.target_end, frame.head_end - frame.target_end); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    if (std::ranges::any_of(kWanted, std::bind_front(is_word, line.substr(0, line.find(':'))))) head += line;
    rest.remove_prefix(line.size());
  }
  head += "\r\n";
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

const std::string& http_date() {
  thread_local std::time_t second = 0;
  thread_local std::string text;
  const std::time_t now = std::time(nullptr);
  if (std::exchange(second, now) != now) text = fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(now));
  return text;
}

// The commonest skip `set_header`, whose search for line breaks they do not need.
void set_headers(const Reply& reply, httplib::Response& response) {
  response.headers.emplace("Date", http_date());
  if (reply.is_for_any_origin) response.headers.emplace("Access-Control-Allow-Origin", "*");
  if (reply.may_be_gzipped) response.headers.emplace("Vary", "Accept-Encoding");
  if (reply.is_gzipped) response.set_header("Content-Encoding", "gzip");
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
  response.set_header("Access-Control-Allow-Headers", "X-Requested-With, Content-Type, Content-Encoding");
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

}  // namespace

class HttplibAdapter::Impl : public httplib::Server {
 public:
  Impl(const std::string& host, int port, std::chrono::seconds keep_alive, HttplibAdapter::Handlers handlers)
      : handlers_(std::move(handlers)) {
    set_keep_alive_timeout(keep_alive.count());
    set_keep_alive_max_count(INT32_MAX);
    install_handlers();
    bind_address(host, port);
  }

  int port() const { return port_; }
  int listener() const { return svr_sock_; }

  // Tells whether another request may follow.
  bool run(Exchange current, std::string head, bool closes, const std::function<void(httplib::Request&)>& set_up) {
    MemoryStream stream(std::move(head), current.connection, current.request.job);
    exchange = &current;
    const bool written = process(*this, stream, closes, set_up);
    exchange = nullptr;
    return written && !current.ends_connection;
  }

 private:
  void install_handlers() {
    // Its regular-expression routes overflow the stack on long paths.
    set_pre_routing_handler([this](const httplib::Request& /*request*/, httplib::Response& response) {
      exchange->refusal != nullptr ? exchange->turn_down(*exchange->refusal, response)
                                   : exchange->respond(handlers_.answer(exchange->request), response);
      return HandlerResponse::Handled;
    });
    set_error_handler(HandlerWithResponse([](const httplib::Request& /*request*/, httplib::Response& response) {
      if (!response.body.empty()) return HandlerResponse::Unhandled;
      exchange->turn_down(malformed_http("an unknown method"), response);
      response.set_header("Content-Length", std::to_string(response.body.size()));
      return HandlerResponse::Unhandled;
    }));
    set_post_routing_handler([this](const httplib::Request& /*request*/, httplib::Response& response) {
      response.headers.erase("Accept-Ranges");
      if (response.status == 204) response.headers.erase("Content-Length");
      exchange->ends_connection |= handlers_.is_stopping();
      if (exchange->ends_connection && response.headers.erase("Keep-Alive") > 0)
        response.set_header("Connection", "close");
    });
  }

  void bind_address(const std::string& host, int port) {
    set_tcp_nodelay(true);
    // Its default, SO_REUSEPORT, lets a second server share the port unnoticed.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    errno = 0;
    port_ = port == 0 ? bind_to_any_port(host) : port;
    if (port_ < 0 || (port != 0 && !bind_to_port(host, port_))) {
      const bool is_known = errno == EADDRINUSE || errno == EACCES || errno == EADDRNOTAVAIL;
      throw Error(ErrorCode::kIo, fmt::format("cannot listen on {}:{}: {}", host, port,
                                              is_known ? std::generic_category().message(errno) : "no such host"));
    }
    ::listen(svr_sock_, SOMAXCONN);  // Its own backlog is 5.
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

  HttplibAdapter::Handlers handlers_;
  int port_ = 0;
};

HttplibAdapter::HttplibAdapter(const std::string& host, int port, std::chrono::seconds keep_alive, Handlers handlers)
    : impl_(std::make_unique<Impl>(host, port, keep_alive, std::move(handlers))) {}

HttplibAdapter::~HttplibAdapter() = default;

int HttplibAdapter::port() const { return impl_->port(); }

int HttplibAdapter::listener() const { return impl_->listener(); }

bool HttplibAdapter::serve(Connection& connection, std::string_view received, const Frame& frame, Request& request) {
  request.target = origin_form(received.substr(frame.target_start, frame.target_end - frame.target_start));
  request.body = received.substr(frame.head_end, frame.body_end - frame.head_end);
  request.authorization = frame.authorization(received);
  return impl_->run({connection, request}, head_to_parse(received, frame), frame.closes, [&](httplib::Request& parsed) {
    request.record.id = request_id(parsed.get_header_value("X-Request-Id"));
    request.method = parsed.method;
    request.content_type = parsed.get_header_value("Content-Type");
    request.accept_encoding = parsed.get_header_value("Accept-Encoding");
    request.is_from_page = parsed.has_header("Origin");
    parsed.headers.erase("Accept-Encoding");  // Else it compresses by itself, with brotli.
  });
}

void HttplibAdapter::refuse(Connection& connection, std::string_view received, const Refusal& refusal,
                            Request& request) {
  impl_->run({connection, request, &refusal}, is_head(received) ? "HEAD / HTTP/1.1\r\n\r\n" : "GET / HTTP/1.1\r\n\r\n",
             true, nullptr);
}

}  // namespace waymark::http
