#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "http/connection.h"

namespace waymark::http {

// Serves any number of connections with a few threads. A connection holds one only while it has input.
class ConnectionPool {
 public:
  ConnectionPool(std::size_t threads, ConnectionHandlers handlers);

  ~ConnectionPool();
  ConnectionPool(const ConnectionPool&) = delete;
  ConnectionPool& operator=(const ConnectionPool&) = delete;

  // Finishes the requests in hand, and takes no more.
  void stop();

  // Takes ownership of a connected socket.
  void add(int socket);

  // From a handler that is about to take long: starts a thread in place of this one, which ends after the request.
  void replace_this_thread();

 private:
  struct Client {
    explicit Client(int socket) : connection(socket) {}
    Connection connection;
    std::mutex turn;  // Hands it from thread to thread. epoll does too, but ThreadSanitizer cannot see that.
  };

  void start_thread();
  void work();
  void serve(int socket);
  bool watch(int descriptor, int operation) const;
  void end_overdue_connections();

  ConnectionHandlers handlers_;
  int epoll_;
  int stop_event_;
  int timer_;
  std::mutex mutex_;
  std::unordered_map<int, Client> connections_;  // By socket.
  std::list<std::thread> threads_;
  std::thread ended_;  // Each thread that ends joins the one before it.
  std::condition_variable has_ended_;
};

}  // namespace waymark::http
