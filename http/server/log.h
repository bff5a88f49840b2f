#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <variant>

namespace waymark::http {

// Lines of text or JSON. No caller ever waits for their reader: if that falls far behind, lines are dropped.
// Safe to use from many threads.
//
// spdlog's asynchronous logger wakes its thread and makes a system call for each line, and its destructor waits for a
// stalled reader.
class Log {
 public:
  enum class Level { kInfo, kWarning, kError };

  // One with an empty text is left out.
  struct Field {
    std::string_view key;
    std::variant<std::string_view, std::uint64_t, double> value;
  };

  Log(int descriptor, bool as_json);

  static Log& nowhere();

  // A line with fields may wait a tenth of a second, to be written with others.
  void write(Level level, std::string_view message, std::span<const Field> fields = {});

  std::uint64_t dropped() const;

 private:
  void pass_on(const std::stop_token& stop);

  int descriptor_;
  bool as_json_;
  mutable std::mutex mutex_;
  std::string pending_;
  bool is_urgent_ = false;
  std::uint64_t dropped_ = 0;
  std::condition_variable_any has_news_;
  std::jthread writer_;
};

}  // namespace waymark::http
