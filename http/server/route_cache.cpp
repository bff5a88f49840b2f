#include "http/server/route_cache.h"

#include <fmt/format.h>

namespace waymark::http {

std::size_t RouteCache::Entry::bytes() const {
  constexpr std::size_t kBookkeeping = 200;
  return key.size() + reply.size() + kBookkeeping;
}

std::string RouteCache::key(std::string_view dataset_version, std::uint64_t traffic_version, std::string_view target,
                            std::string_view body) {
  return fmt::format("{} {} {} {}{}", dataset_version, traffic_version, target.size(), target, body);
}

std::optional<std::string> RouteCache::find(std::string_view key) {
  const std::lock_guard lock(mutex_);
  const auto found = by_key_.find(key);
  ++(found == by_key_.end() ? figures_.misses : figures_.hits);
  if (found == by_key_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->reply;
}

void RouteCache::keep(std::string key, std::string_view reply) {
  if (key.size() + reply.size() > most_bytes_ / 16) return;
  std::list<Entry> outside;  // Memory is taken and freed without the lock.
  const Entry& entry = outside.emplace_back(Entry{std::move(key), std::string(reply)});
  const std::lock_guard lock(mutex_);
  if (!by_key_.emplace(entry.key, outside.begin()).second) return;
  entries_.splice(entries_.begin(), outside);
  for (figures_.bytes += entry.bytes(); figures_.bytes > most_bytes_;) {
    outside.splice(outside.begin(), entries_, std::prev(entries_.end()));
    figures_.bytes -= outside.front().bytes();
    by_key_.erase(outside.front().key);
  }
}

RouteCache::Figures RouteCache::figures() const {
  const std::lock_guard lock(mutex_);
  return figures_;
}

}  // namespace waymark::http
