#pragma once

#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

#include "http/connection.h"

namespace waymark::http {

// Serves any number of connections with a few threads. A connection holds one only while it has input.
class ConnectionPool {
 public:
  ConnectionPool(std::size_t threads, ConnectionHandlers handlers);

  // Finishes the requests in hand, then closes every connection.
  ~ConnectionPool();
  ConnectionPool(const ConnectionPool&) = delete;
  ConnectionPool& operator=(const ConnectionPool&) = delete;

  // Takes ownership of a connected socket.
  void add(int socket);

 private:
  void work();
  void serve(int socket);
  bool watch(int descriptor, int operation) const;
  void end_overdue_connections();

  ConnectionHandlers handlers_;
  int epoll_;
  int stop_event_;
  int timer_;
  std::mutex mutex_;
  std::unordered_map<int, std::unique_ptr<Connection>> connections_;  // By socket.
  std::vector<std::thread> threads_;
};

}  // namespace waymark::http
