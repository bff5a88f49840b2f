#include "http/connection_pool.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <system_error>
#include <utility>

namespace waymark::http {
namespace {

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot set up the server");
  return result;
}

thread_local bool is_replaced = false;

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
  for (std::size_t i = 0; i < threads; ++i) start_thread();
}

ConnectionPool::~ConnectionPool() {
  stop();
  for (const int descriptor : {timer_, stop_event_, epoll_}) close(descriptor);
}

void ConnectionPool::stop() {
  eventfd_write(stop_event_, 1);
  std::unique_lock lock(mutex_);
  has_ended_.wait(lock, [&] { return threads_.empty(); });
  if (ended_.joinable()) ended_.join();
}

void ConnectionPool::start_thread() {
  const std::lock_guard lock(mutex_);
  std::list<std::thread> started(1);
  started.front() = std::thread([this, own = started.begin()] {
    work();
    std::unique_lock ending(mutex_);
    std::thread before = std::exchange(ended_, std::move(*own));
    threads_.erase(own);
    has_ended_.notify_all();
    ending.unlock();
    if (before.joinable()) before.join();
  });
  threads_.splice(threads_.end(), started);
}

void ConnectionPool::replace_this_thread() {
  if (!is_replaced) start_thread();
  is_replaced = true;
}

void ConnectionPool::add(int socket) {
  const std::lock_guard lock(mutex_);
  connections_.try_emplace(socket, socket);
  if (!watch(socket, EPOLL_CTL_ADD)) connections_.erase(socket);
}

// One shot: input wakes a single thread, and no other until the descriptor is watched again.
bool ConnectionPool::watch(int descriptor, int operation) const {
  epoll_event event = {.events = EPOLLIN | EPOLLONESHOT, .data = {.fd = descriptor}};
  return epoll_ctl(epoll_, operation, descriptor, &event) == 0;
}

void ConnectionPool::work() {
  while (!is_replaced) {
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
  Client& client = connections_.at(socket);
  lock.unlock();
  try {
    const std::lock_guard turn(client.turn);
    if (client.connection.serve(handlers_) && watch(socket, EPOLL_CTL_MOD)) return;
  } catch (const std::exception&) {
    // Part of a reply may be out already, so closing is the only way left to tell the client.
  }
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
    for (const auto& [socket, client] : connections_) {
      if (client.connection.is_overdue(now)) shutdown(socket, SHUT_RDWR);
    }
  }
  watch(timer_, EPOLL_CTL_MOD);
}

}  // namespace waymark::http
