#pragma once

#include <memory>

#include "http/settings.h"
#include "waymark/router.h"

namespace waymark::http {

// Serves a router from its construction to its destruction, on threads of its own.
class Server {
 public:
  // Throws kIo if the address cannot be had.
  Server(const Router& router, const Settings& settings);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  int port() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace waymark::http
