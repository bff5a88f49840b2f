#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "http/framing.h"
#include "http/reply.h"

namespace waymark::http {

// How long a client may take to send its next request, or to take the next part of a reply.
inline constexpr std::chrono::seconds kClientTimeout{60};

class Connection;

struct ConnectionHandlers {
  // Answers the request that `frame` marks in `received`, and tells whether another may follow.
  std::function<bool(Connection&, std::string_view received, const Frame& frame)> on_request;
  std::function<void(Connection&, const Refusal&)> on_refusal;
  BodyLimit longest_body;
};

// One client's socket, which it owns. Only one thread at a time serves it.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Connection(int socket) : socket_(socket), deadline_(Clock::now() + kClientTimeout) {}
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  int socket() const { return socket_; }

  // Safe to call from any thread.
  bool is_overdue(Clock::time_point now) const { return now > deadline_.load(std::memory_order_relaxed); }

  // Reads what has arrived, without waiting, and answers each request that is whole. False if it is time to close.
  bool serve(const ConnectionHandlers& handlers);

  // Gathers small parts into one packet. False if the client has gone or stalled.
  bool send(std::string_view bytes);

 private:
  bool receive();
  bool answer_whole_requests(const ConnectionHandlers& handlers);
  bool flush();
  bool send_now(std::string_view bytes) const;
  bool linger();

  int socket_;
  std::atomic<Clock::time_point> deadline_;
  std::string received_;
  std::string unsent_;
  Framer framer_;
  bool has_sent_continue_ = false;
  bool is_lingering_ = false;
};

}  // namespace waymark::http
