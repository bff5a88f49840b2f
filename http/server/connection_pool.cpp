#include "http/server/connection_pool.h"

#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <system_error>
#include <utility>

namespace waymark::http {
namespace {

using namespace std::chrono_literals;
using State = Connection::State;

// Past the limit, so many connections are kept just to be told so.
constexpr std::size_t kMostRefused = 256;

// A connection that has kept the server waiting for less is in use.
constexpr auto kGraceWhenFull = 1s;

constexpr auto kLingerTime = 5s;

// In a drain, the silence that shows that no request is on its way, or that the rest of one is not.
constexpr auto kIdleInDrain = 250ms;
constexpr auto kStalledInDrain = 2s;

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot set up the server");
  return result;
}

}  // namespace

ConnectionPool::ConnectionPool(int listener, PoolLimits limits, ConnectionHandlers handlers)
    : limits_(limits),
      handlers_(std::move(handlers)),
      listener_(listener),
      epoll_(checked(epoll_create1(EPOLL_CLOEXEC))),
      stop_event_(checked(eventfd(0, EFD_CLOEXEC))),
      timer_(checked(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC))) {
  handlers_.on_holding = std::bind_front(&ConnectionPool::count_bytes, this);
  handlers_.on_blocking = [this] { replace_this_thread(); };
  checked(fcntl(listener_, F_SETFL, O_NONBLOCK));
  const itimerspec every_second = {.it_interval = {.tv_sec = 1}, .it_value = {.tv_sec = 1}};
  checked(timerfd_settime(timer_, 0, &every_second, nullptr));
  watch(timer_, EPOLL_CTL_ADD);
  watch(listener_, EPOLL_CTL_ADD);
  epoll_event for_all_threads = {.events = EPOLLIN, .data = {.fd = stop_event_}};
  checked(epoll_ctl(epoll_, EPOLL_CTL_ADD, stop_event_, &for_all_threads));
}

ConnectionPool::~ConnectionPool() {
  stop();
  for (const int descriptor : {listener_, timer_, stop_event_, epoll_}) close(descriptor);
}

void ConnectionPool::stop() {
  eventfd_write(stop_event_, 1);
  do {
    const std::lock_guard lock(mutex_);
    for (auto& [socket, client] : connections_) client.cut_off();
  } while (!crew_.wait_for_end(100ms));
}

bool ConnectionPool::drain(std::chrono::seconds patience) {
  const auto end = Connection::Clock::now() + patience;
  is_draining_ = true;
  // Those that the kernel has let in already would be reset.
  for (int i = 0; i < SOMAXCONN && accept_one(); ++i) {
  }
  shutdown(listener_, SHUT_RDWR);
  for (; size() > 0 && Connection::Clock::now() < end; std::this_thread::sleep_for(5ms)) end_overdue_connections();
  return size() == 0;
}

std::size_t ConnectionPool::size() const {
  const std::lock_guard lock(mutex_);
  return connections_.size();
}

// One shot: input wakes a single thread, and no other until the descriptor is watched again.
bool ConnectionPool::watch(int descriptor, int operation, bool for_output) const {
  epoll_event event = {.events = (for_output ? EPOLLOUT : EPOLLIN) | EPOLLONESHOT, .data = {.fd = descriptor}};
  return epoll_ctl(epoll_, operation, descriptor, &event) == 0;
}

bool ConnectionPool::take_work() {
  epoll_event event{};
  if (epoll_wait(epoll_, &event, 1, -1) != 1) return true;
  if (event.data.fd == stop_event_) return false;
  if (event.data.fd == timer_) {
    if (std::uint64_t ticks = 0; read(timer_, &ticks, sizeof ticks) > 0) end_overdue_connections();
    watch(timer_, EPOLL_CTL_MOD);
  } else if (event.data.fd == listener_) {
    // Out of files or memory, the listener stays ready.
    if (!accept_one() && errno != EAGAIN && errno != ECONNABORTED) std::this_thread::sleep_for(5ms);
    if (!is_draining_) watch(listener_, EPOLL_CTL_MOD);
  } else {
    crew_.watch([&] { serve(event.data.fd); });
  }
  return true;
}

void ConnectionPool::serve(int socket) {
  std::unique_lock lock(mutex_);
  Client& client = connections_.at(socket);
  lock.unlock();
  try {
    const std::lock_guard turn(client.turn);
    // With a backlog it is ready at once, but behind the others.
    if (client.connection.serve() && watch(socket, EPOLL_CTL_MOD, client.connection.has_backlog())) return;
  } catch (const std::exception&) {
    // Part of a reply may be out already, so closing is the only way left to tell the client.
  }
  lock.lock();
  const auto closing = connections_.extract(socket);
  lock.unlock();
}

bool ConnectionPool::accept_one() {
  const int socket = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
  if (socket < 0) return false;
  const std::lock_guard lock(mutex_);
  bool is_admitted = connections_.size() < limits_.connections;
  if (!is_admitted) {
    const auto latest = Connection::Clock::now() - kGraceWhenFull;
    Client* leaving = least_deserving([&](const Connection& other) {
      return other.is_admitted() && other.state() != State::kWorking && other.waiting_since() < latest;
    });
    is_admitted = leaving != nullptr;
    if (!is_admitted && connections_.size() >= limits_.connections + kMostRefused) {
      leaving = least_deserving([](const Connection& other) { return !other.is_admitted(); });
      if (leaving == nullptr) return close(socket) == 0;
    }
    if (leaving != nullptr) leaving->cut_off();
  }
  connections_.try_emplace(socket, socket, handlers_, is_admitted);
  if (!watch(socket, EPOLL_CTL_ADD)) connections_.erase(socket);
  return true;
}

// One connection counts for at most a quarter, so that a large update or reply does not push itself out.
void ConnectionPool::count_bytes(Connection& connection, std::size_t bytes) {
  if (bytes == 0 && connection.counted_bytes == 0) return;
  bytes = std::min(bytes, limits_.waiting_bytes / 4);
  waiting_bytes_ += bytes;
  waiting_bytes_ -= connection.counted_bytes.exchange(bytes);
  if (bytes == 0 || waiting_bytes_ <= limits_.waiting_bytes) return;
  const std::lock_guard lock(mutex_);
  while (waiting_bytes_ > limits_.waiting_bytes) {
    Client* const holder = least_deserving([](const Connection& other) { return other.counted_bytes > 0; });
    if (holder == nullptr) return;
    holder->cut_off();
    waiting_bytes_ -= holder->connection.counted_bytes.exchange(0);
  }
}

ConnectionPool::Client* ConnectionPool::least_deserving(const std::function<bool(const Connection&)>& qualifies) {
  const auto claim = [](const Connection& one) {
    return std::pair(one.state() == State::kWorking, one.waiting_since());
  };
  Client* found = nullptr;
  for (auto& [socket, client] : connections_) {
    if (client.is_cut_off || !qualifies(client.connection)) continue;
    if (found == nullptr || claim(client.connection) < claim(found->connection)) found = &client;
  }
  return found;
}

bool ConnectionPool::is_overdue(const Connection& connection, Connection::Clock::time_point now) const {
  const State state = connection.state();
  const auto age = now - connection.since();
  const auto silence = now - connection.last_progress();
  if (!connection.is_admitted()) return age > kGraceWhenFull;
  switch (state) {
    case State::kLingering:
      return age > (is_draining_ ? kIdleInDrain : kLingerTime);
    case State::kIdle:
      return age > (is_draining_ ? kIdleInDrain : limits_.client_timeout) && !connection.has_input();
    case State::kReceiving:
      return age > limits_.client_timeout || (is_draining_ && silence > kStalledInDrain && !connection.has_input());
    case State::kSending:
      return silence > limits_.client_timeout ||
             (age > limits_.longest_on_old_data && connection.since() < handlers_.last_reload());
    default:
      return false;
  }
}

void ConnectionPool::end_overdue_connections() {
  const auto now = Connection::Clock::now();
  const std::lock_guard lock(mutex_);
  for (auto& [socket, client] : connections_) {
    if (is_overdue(client.connection, now)) client.cut_off();
  }
}

// Shutting a socket down wakes a thread for it, which then closes it as if the client had.
void ConnectionPool::Client::cut_off() {
  if (std::exchange(is_cut_off, true)) return;
  if (connection.state() == State::kWorking || connection.state() == State::kSending) connection.abort();
  shutdown(connection.socket(), SHUT_RDWR);
}

}  // namespace waymark::http
