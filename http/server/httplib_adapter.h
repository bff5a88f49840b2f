#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "http/server/connection.h"
#include "http/server/request.h"

namespace waymark::http {

// All that we use of cpp-httplib: it binds, parses headers and writes replies. As packaged it caps URLs at 8 KB, bounds
// nothing else, gives each open connection a thread, stops listening for good after a passing error, and drops the
// bodies in hand when it is stopped. So it gets no connection, only whole requests. Safe to use from many threads.
class HttplibAdapter {
 public:
  struct Handlers {
    std::function<Reply(Request&)> answer;
    std::function<bool()> is_stopping;  // Then each reply ends its connection.
  };

  // Binds the address, or throws kIo. Port 0 takes any free one.
  HttplibAdapter(const std::string& host, int port, std::chrono::seconds keep_alive, Handlers handlers);
  ~HttplibAdapter();
  HttplibAdapter(const HttplibAdapter&) = delete;
  HttplibAdapter& operator=(const HttplibAdapter&) = delete;

  int port() const;
  int listener() const;  // The socket, which the caller is to close.

  // Fills in `request` from what `frame` marks in `received`, and sends its answer. Tells whether another may follow.
  bool serve(Connection& connection, std::string_view received, const Frame& frame, Request& request);

  // The same for one that could not even be read.
  void refuse(Connection& connection, std::string_view received, const Refusal& refusal, Request& request);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace waymark::http
