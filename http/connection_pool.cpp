#include "http/connection_pool.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <system_error>

namespace waymark::http {
namespace {

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot set up the server");
  return result;
}

}  // namespace

ConnectionPool::ConnectionPool(std::size_t threads, ConnectionHandlers handlers)
    : handlers_(std::move(handlers)),
      epoll_(checked(epoll_create1(EPOLL_CLOEXEC))),
      stop_event_(checked(eventfd(0, EFD_CLOEXEC))),
      timer_(checked(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC))) {
  const itimerspec every_second = {.it_interval = {.tv_sec = 1}, .it_value = {.tv_sec = 1}};
  checked(timerfd_settime(timer_, 0, &every_second, nullptr));
  watch(timer_, EPOLL_CTL_ADD);
  epoll_event for_all_threads = {.events = EPOLLIN, .data = {.fd = stop_event_}};
  checked(epoll_ctl(epoll_, EPOLL_CTL_ADD, stop_event_, &for_all_threads));
  for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back([this] { work(); });
}

ConnectionPool::~ConnectionPool() {
  eventfd_write(stop_event_, 1);
  for (std::thread& thread : threads_) thread.join();
  for (const int descriptor : {timer_, stop_event_, epoll_}) close(descriptor);
}

void ConnectionPool::add(int socket) {
  const std::lock_guard lock(mutex_);
  connections_.emplace(socket, std::make_unique<Connection>(socket));
  if (!watch(socket, EPOLL_CTL_ADD)) connections_.erase(socket);
}

// One shot: input wakes a single thread, and no other until the descriptor is watched again.
bool ConnectionPool::watch(int descriptor, int operation) const {
  epoll_event event = {.events = EPOLLIN | EPOLLONESHOT, .data = {.fd = descriptor}};
  return epoll_ctl(epoll_, operation, descriptor, &event) == 0;
}

void ConnectionPool::work() {
  while (true) {
    epoll_event event{};
    if (epoll_wait(epoll_, &event, 1, -1) != 1) continue;
    if (event.data.fd == stop_event_) return;
    if (event.data.fd == timer_) {
      end_overdue_connections();
    } else {
      serve(event.data.fd);
    }
  }
}

void ConnectionPool::serve(int socket) {
  std::unique_lock lock(mutex_);
  Connection& connection = *connections_.at(socket);
  lock.unlock();
  bool goes_on = false;
  try {
    goes_on = connection.serve(handlers_);
  } catch (const std::exception&) {
    // Part of a reply may be out already, so closing is the only way left to tell the client.
  }
  if (goes_on && watch(socket, EPOLL_CTL_MOD)) return;
  lock.lock();
  const auto closing = connections_.extract(socket);
  lock.unlock();
}

// Shutting a socket down wakes a thread for it, which then closes it as if the client had.
void ConnectionPool::end_overdue_connections() {
  std::uint64_t ticks = 0;
  if (read(timer_, &ticks, sizeof ticks) > 0) {
    const auto now = Connection::Clock::now();
    const std::lock_guard lock(mutex_);
    for (const auto& [socket, connection] : connections_) {
      if (connection->is_overdue(now)) shutdown(socket, SHUT_RDWR);
    }
  }
  watch(timer_, EPOLL_CTL_MOD);
}

}  // namespace waymark::http
