#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "http/protocol/reply.h"
#include "http/server/chunk_joiner.h"
#include "http/server/framing.h"
#include "http/server/job.h"

namespace waymark::http {

class Connection;

struct ConnectionHandlers {
  // Answers the request that `frame` marks in `received`, and tells whether another may follow.
  std::function<bool(Connection&, std::string_view received, const Frame& frame)> on_request;
  std::function<void(Connection&, std::string_view received, const Refusal&)> on_refusal;
  FrameLimits limits;
  std::function<std::chrono::steady_clock::time_point()> last_reload;
  // These two are the pool's.
  std::function<void(Connection&, std::size_t bytes)> on_holding{};  // It keeps so much for its client.
  std::function<void()> on_blocking{};                               // Its thread is about to wait.
};

// One client's socket, which it owns. Only one thread at a time serves it.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;

  // In all but kWorking it waits for the client.
  enum class State { kIdle, kReceiving, kWorking, kSending, kLingering };

  // One that is not admitted answers 503 and closes.
  Connection(int socket, const ConnectionHandlers& handlers, bool is_admitted)
      : socket_(socket), handlers_(handlers), is_admitted_(is_admitted) {}
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Reads what has arrived, without waiting, and answers one request if it is whole. False if it is time to close.
  bool serve();

  // Whether more came behind the request that it has just answered.
  bool has_backlog() const { return has_backlog_; }

  // Gathers small parts into one packet. False if the client has gone. It may throw what `job` does.
  bool send(std::string_view bytes, Job* job);

  // Makes the close a reset, so that a reply without a length cannot pass for whole.
  void abort() const;

  // The memory that the request's body has been inflated to.
  void set_inflated_bytes(std::size_t bytes);

  // The memory behind the reply that is being sent.
  void set_reply_bytes(std::size_t bytes) { reply_bytes_ = bytes; }

  // Safe to call from any thread.
  int socket() const { return socket_; }
  State state() const { return state_; }
  Clock::time_point since() const { return since_; }  // When it fell idle, or else when its request began.
  Clock::time_point last_progress() const { return last_progress_; }
  Clock::time_point waiting_since() const { return state_ == State::kSending ? last_progress() : since(); }
  bool is_admitted() const { return is_admitted_; }
  bool has_input() const;
  bool is_client_gone() const;

  std::atomic<std::size_t> counted_bytes = 0;  // For the pool.

 private:
  void begin(State state);
  bool receive();
  bool answer_if_whole();
  bool flush(Job* job);
  bool send_now(std::string_view bytes, Job* job);
  void wait_until_writable(Job* job);
  bool linger();

  int socket_;
  const ConnectionHandlers& handlers_;
  bool is_admitted_;
  std::atomic<State> state_ = State::kIdle;
  std::atomic<Clock::time_point> since_ = Clock::now();
  std::atomic<Clock::time_point> last_progress_ = Clock::now();
  std::string received_;
  std::string unsent_;
  std::size_t inflated_bytes_ = 0;
  std::size_t reply_bytes_ = 0;
  Framer framer_;
  ChunkJoiner chunks_;
  bool has_sent_continue_ = false;
  bool has_backlog_ = false;
};

}  // namespace waymark::http
