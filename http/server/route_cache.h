#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace waymark::http {

// The replies to recent routes, within a limit on memory. Safe to use from many threads.
class RouteCache {
 public:
  struct Figures {
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;
    std::size_t bytes = 0;
  };

  explicit RouteCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  bool is_on() const { return most_bytes_ > 0; }

  static std::string key(std::string_view dataset_version, std::uint64_t traffic_version, std::string_view target,
                         std::string_view body);

  std::optional<std::string> find(std::string_view key);

  // Drops the least recently used. One reply that would push many out is not kept.
  void keep(std::string key, std::string_view reply);

  Figures figures() const;

 private:
  struct Entry {
    std::string key;
    std::string reply;

    std::size_t bytes() const;
  };

  const std::size_t most_bytes_;
  mutable std::mutex mutex_;
  std::list<Entry> entries_;  // The latest used first.
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_key_;
  Figures figures_;
};

}  // namespace waymark::http
