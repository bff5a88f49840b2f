#pragma once

#include <string>
#include <string_view>

namespace waymark::test {

// A raw connection to a port on loopback, so that tests see the very bytes that a client does.
class Client {
 public:
  struct Response {
    int status = 0;
    std::string head;
    std::string body;
  };

  explicit Client(int port);
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  void send(std::string_view bytes) const;

  // The body is as long as its Content-Length, or else runs until the server closes. Throws on a reset.
  Response receive(bool has_body = true);

  Response get(const std::string& target, const std::string& headers = "");

  Response post(const std::string& target, const std::string& json);

  // All that comes until the server closes.
  std::string rest();

  // Waits for the server to close, and tells whether nothing more came.
  bool ends_cleanly();

 private:
  bool read_more();

  int socket_;
  std::string unread_;
};

}  // namespace waymark::test
