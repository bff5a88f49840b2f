#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>

#include "http/server/connection.h"
#include "http/server/crew.h"

namespace waymark::http {

struct PoolLimits {
  std::size_t threads;
  std::size_t connections;
  std::size_t waiting_bytes;            // That all connections together may keep while they wait for their clients.
  std::chrono::seconds client_timeout;  // To begin a request, to send it, and to take the next part of a reply.
  std::chrono::milliseconds longest_on_old_data;  // For a reply from before a reload, which keeps that dataset alive.
};

// Serves many connections with a few threads. A connection holds one only while it has input.
// Past a limit, those that have kept it waiting longest are closed.
class ConnectionPool {
 public:
  // Takes ownership of the listening socket.
  ConnectionPool(int listener, PoolLimits limits, ConnectionHandlers handlers);

  ~ConnectionPool();
  ConnectionPool(const ConnectionPool&) = delete;
  ConnectionPool& operator=(const ConnectionPool&) = delete;

  void start() { crew_.start(); }

  // Cuts off all connections, and waits for the threads.
  void stop();

  // Takes no more connections, and waits for the others to end their requests. False if they took too long.
  bool drain(std::chrono::seconds patience);
  bool is_draining() const { return is_draining_; }

  // From a handler that is about to take long: starts a thread in place of this one, which ends after the request.
  void replace_this_thread() { crew_.replace_this_thread(); }

  std::size_t size() const;

 private:
  struct Client {
    Client(int socket, const ConnectionHandlers& handlers, bool is_admitted)
        : connection(socket, handlers, is_admitted) {}

    void cut_off();

    Connection connection;
    std::mutex turn;  // Hands it from thread to thread. epoll does too, but ThreadSanitizer cannot see that.
    bool is_cut_off = false;
  };

  bool take_work();
  bool watch(int descriptor, int operation, bool for_output = false) const;
  void serve(int socket);
  bool accept_one();
  void count_bytes(Connection& connection, std::size_t bytes);
  bool is_overdue(const Connection& connection, Connection::Clock::time_point now) const;
  void end_overdue_connections();
  Client* least_deserving(const std::function<bool(const Connection&)>& qualifies);  // Needs `mutex_`.

  PoolLimits limits_;
  ConnectionHandlers handlers_;
  int listener_;
  int epoll_;
  int stop_event_;
  int timer_;
  std::atomic<bool> is_draining_ = false;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  mutable std::mutex mutex_;
  std::unordered_map<int, Client> connections_;  // By socket.
  Crew crew_{limits_.threads, [this] { return take_work(); }};
};

}  // namespace waymark::http
