#include "http/server/connection.h"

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
constexpr std::size_t kThreadBytes = std::size_t{512} << 10U;

void trim_memory(std::string& buffer) {
  if (buffer.empty() && buffer.capacity() > kIdleBufferBytes) buffer.shrink_to_fit();
}

// An error or a hang-up counts as any event.
bool await(int socket, int event, int milliseconds) {
  pollfd wanted = {.fd = socket, .events = static_cast<short>(event)};
  return poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace

Connection::~Connection() {
  handlers_.on_holding(*this, 0);
  close(socket_);
}

bool Connection::has_input() const { return await(socket_, POLLIN, 0); }

bool Connection::is_client_gone() const { return await(socket_, POLLRDHUP, 0); }

void Connection::abort() const {
  const sockaddr nowhere = {.sa_family = AF_UNSPEC};  // Linux's way to reset a connection and keep its descriptor.
  connect(socket_, &nowhere, sizeof nowhere);         // NOLINT(bugprone-unused-return-value): it may be dead already.
}

void Connection::begin(State state) {
  since_ = last_progress_ = Clock::now();
  state_ = state;
}

bool Connection::serve() {
  if (!std::exchange(has_backlog_, false) && !receive()) return false;
  if (state_ == State::kLingering) return true;
  try {
    if (!is_admitted_)
      throw Refusal("TooBusy", "The server has as many connections as it may. Try again shortly.", 503);
    if (!answer_if_whole()) return false;
  } catch (const Refusal& refusal) {
    handlers_.on_refusal(*this, received_, refusal);
    if (!flush(nullptr) || !linger()) return false;
  }
  handlers_.on_holding(*this, received_.size());
  return true;
}

bool Connection::receive() {
  std::array<char, kPacketBytes> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init): recv fills it.
  if (state_ == State::kIdle) begin(State::kReceiving);
  const ssize_t size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size <= 0) return size < 0 && (errno == EAGAIN || errno == EINTR);
  if (state_ == State::kLingering) return true;
  received_.append(buffer.data(), static_cast<std::size_t>(size));
  last_progress_ = Clock::now();
  return true;
}

bool Connection::answer_if_whole() {
  std::optional<Frame> frame = framer_.scan(received_, handlers_.limits);
  if (!frame) return true;
  if (frame->is_chunked ? !chunks_.join(received_, *frame, handlers_.limits.headers) : received_.size() < frame->end) {
    if (!frame->expects_continue || std::exchange(has_sent_continue_, true)) return true;
    return send_now("HTTP/1.1 100 Continue\r\n\r\n", nullptr);
  }
  state_ = State::kWorking;
  handlers_.on_holding(*this, frame->end > kPacketBytes ? received_.size() : 0);
  const bool goes_on = handlers_.on_request(*this, received_, *frame) && !frame->closes;
  inflated_bytes_ = reply_bytes_ = 0;
  if (!flush(nullptr)) return false;
  received_.erase(0, frame->end);
  if (!goes_on) return (!frame->closes || !received_.empty()) && linger();
  has_backlog_ = !received_.empty();
  begin(has_backlog_ ? State::kReceiving : State::kIdle);
  framer_ = {};
  chunks_ = {};
  has_sent_continue_ = false;
  if (frame->end > kPacketBytes) received_.shrink_to_fit();
  trim_memory(received_);
  trim_memory(unsent_);
  return true;
}

void Connection::set_inflated_bytes(std::size_t bytes) {
  inflated_bytes_ = bytes;
  if (bytes > kPacketBytes) handlers_.on_holding(*this, received_.size() + bytes);
}

// Closing with unread input resets the connection, which can destroy the reply. So let the client close first.
bool Connection::linger() {
  begin(State::kLingering);
  std::string().swap(received_);
  std::string().swap(unsent_);
  return shutdown(socket_, SHUT_WR) == 0;
}

bool Connection::send(std::string_view bytes, Job* job) {
  if (unsent_.size() + bytes.size() > kPacketBytes && !flush(job)) return false;
  if (bytes.size() > kPacketBytes) return send_now(bytes, job);
  unsent_.append(bytes);
  return true;
}

bool Connection::flush(Job* job) {
  const bool sent = send_now(unsent_, job);
  unsent_.clear();
  return sent;
}

bool Connection::send_now(std::string_view bytes, Job* job) {
  while (!bytes.empty()) {
    const ssize_t size = ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size < 0 && errno != EAGAIN) return false;
    size < 0 ? wait_until_writable(job) : bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  return true;
}

// The pool ends the wait, by shutting the socket down, if it gets too long or too dear.
void Connection::wait_until_writable(Job* job) {
  handlers_.on_blocking();
  last_progress_ = Clock::now();
  const auto wait = [&](int milliseconds) {
    const State before = state_.exchange(State::kSending);
    handlers_.on_holding(*this, kThreadBytes + received_.size() + inflated_bytes_ + reply_bytes_);
    const bool is_writable = await(socket_, POLLOUT, milliseconds);
    state_ = before;
    return is_writable;
  };
  job != nullptr ? job->wait_for_client(wait) : void(wait(-1));
}

}  // namespace waymark::http
