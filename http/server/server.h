#pragma once

#include <memory>

#include "http/server/log.h"
#include "http/server/settings.h"
#include "waymark/router.h"

namespace waymark::http {

// Serves a router from its construction to its destruction, on threads of its own.
class Server {
 public:
  // Throws kIo if the address cannot be had.
  Server(const Router& router, const Settings& settings, Log& log = Log::nowhere());

  // Takes no more connections, and first finishes the requests in hand.
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  int port() const;

  // Loads the dataset again, or else keeps the old one. The log says which.
  void reload();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace waymark::http
