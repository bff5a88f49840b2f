#include "tests/support/client.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <system_error>
#include <utility>

namespace waymark::test {
namespace {

ssize_t checked(ssize_t result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

}  // namespace

Client::Client(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
  const timeval patience = {.tv_sec = 50};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  const sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port)), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  checked(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address));
}

Client::~Client() { close(socket_); }

void Client::send(std::string_view bytes) const {
  while (!bytes.empty())
    bytes.remove_prefix(static_cast<std::size_t>(checked(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL))));
}

bool Client::read_more() {
  std::array<char, 65'536> buffer{};
  const auto size = static_cast<std::size_t>(checked(recv(socket_, buffer.data(), buffer.size(), 0)));
  unread_.append(buffer.data(), size);
  return size > 0;
}

Client::Response Client::receive(bool has_body) {
  while (unread_.find("\r\n\r\n") == std::string::npos) {
    if (!read_more()) throw std::runtime_error("closed without a reply");
  }
  Response response = {.status = std::stoi(unread_.substr(9, 3)),
                       .head = unread_.substr(0, unread_.find("\r\n\r\n") + 4)};
  unread_.erase(0, response.head.size());
  if (!has_body || response.status == 204) return response;
  const std::size_t header = response.head.find("Content-Length: ");
  const std::size_t length = header == std::string::npos ? SIZE_MAX : std::stoul(response.head.substr(header + 16));
  while (unread_.size() < length && read_more()) {
  }
  response.body = unread_.substr(0, length);
  unread_.erase(0, length);
  return response;
}

Client::Response Client::get(const std::string& target, const std::string& headers) {
  send("GET " + target + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n");
  return receive();
}

Client::Response Client::post(const std::string& target, const std::string& json) {
  send("POST " + target + " HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: " +
       std::to_string(json.size()) + "\r\n\r\n" + json);
  return receive();
}

std::string Client::rest() {
  while (read_more()) {
  }
  return std::exchange(unread_, {});
}

bool Client::ends_cleanly() { return !read_more() && unread_.empty(); }

}  // namespace waymark::test
