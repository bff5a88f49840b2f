#include "http/connection.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

namespace waymark::http {
namespace {

constexpr std::size_t kPacketBytes = std::size_t{128} << 10U;
constexpr std::size_t kIdleBufferBytes = std::size_t{2} << 10U;
constexpr std::chrono::seconds kLingerTime{5};

void trim_memory(std::string& buffer) {
  if (buffer.empty() && buffer.capacity() > kIdleBufferBytes) buffer.shrink_to_fit();
}

}  // namespace

Connection::~Connection() { close(socket_); }

bool Connection::serve(const ConnectionHandlers& handlers) {
  if (!receive()) return false;
  if (is_lingering_) return true;
  try {
    return answer_whole_requests(handlers);
  } catch (const Refusal& refusal) {
    handlers.on_refusal(*this, refusal);
    return flush() && linger();
  }
}

bool Connection::receive() {
  std::array<char, kPacketBytes> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init): recv fills it.
  const ssize_t size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size > 0 && !is_lingering_) received_.append(buffer.data(), static_cast<std::size_t>(size));
  return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

bool Connection::answer_whole_requests(const ConnectionHandlers& handlers) {
  while (true) {
    const std::optional<Frame> frame = framer_.scan(received_, handlers.longest_body);
    if (!frame) return true;
    if (received_.size() < frame->end) {
      if (!frame->expects_continue || std::exchange(has_sent_continue_, true)) return true;
      return send_now("HTTP/1.1 100 Continue\r\n\r\n");
    }
    deadline_ = Clock::time_point::max();
    const bool goes_on = handlers.on_request(*this, received_, *frame) && !frame->closes;
    if (!flush()) return false;
    received_.erase(0, frame->end);
    if (!goes_on) return (!frame->closes || !received_.empty()) && linger();
    deadline_ = Clock::now() + kClientTimeout;
    framer_ = {};
    has_sent_continue_ = false;
    trim_memory(received_);
    trim_memory(unsent_);
  }
}

// Closing with unread input resets the connection, which can destroy the reply. So let the client close first.
bool Connection::linger() {
  is_lingering_ = true;
  received_ = std::string();
  deadline_ = Clock::now() + kLingerTime;
  return shutdown(socket_, SHUT_WR) == 0;
}

bool Connection::send(std::string_view bytes) {
  if (unsent_.size() + bytes.size() > kPacketBytes && !flush()) return false;
  if (bytes.size() > kPacketBytes) return send_now(bytes);
  unsent_.append(bytes);
  return true;
}

bool Connection::flush() {
  const bool sent = send_now(unsent_);
  unsent_.clear();
  return sent;
}

bool Connection::send_now(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t size = ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
      continue;
    }
    pollfd writable = {.fd = socket_, .events = POLLOUT};
    if (errno != EAGAIN || poll(&writable, 1, static_cast<int>(std::chrono::milliseconds(kClientTimeout).count())) == 0)
      return false;
  }
  return true;
}

}  // namespace waymark::http
