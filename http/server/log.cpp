#include "http/server/log.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <utility>

#include "engine/base/utf8.h"
#include "http/protocol/json.h"

namespace waymark::http {
namespace {

constexpr std::size_t kMostPendingBytes = std::size_t{8} << 20U;
constexpr std::array<std::string_view, 3> kLevelNames = {"info", "warning", "error"};

void write_now(JsonWriter& line) {
  thread_local std::time_t second = 0;
  thread_local std::string text;
  const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  if (std::exchange(second, now / 1000) != now / 1000) text = fmt::format("{:%FT%T}.", fmt::gmtime(now / 1000));
  line.raw(text).raw(std::to_string(1000 + now % 1000).substr(1)).raw("Z");
}

bool is_bare_word(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter > '"' && letter <= '~' && letter != '='; });
}

void write_field(JsonWriter& line, const Log::Field& field, bool as_json) {
  const auto* text = std::get_if<std::string_view>(&field.value);
  if (text != nullptr && text->empty()) return;
  as_json ? line.raw(",\"").raw(field.key).raw("\":") : line.raw(" ").raw(field.key).raw("=");
  if (text != nullptr) {
    !as_json&& is_bare_word(*text) ? line.raw(*text) : line.string(printable(*text));
  } else if (const auto* count = std::get_if<std::uint64_t>(&field.value)) {
    line.count(*count);
  } else {
    line.number(std::get<double>(field.value), 3);
  }
}

// In parts that a pipe with any room takes at once, so that a reader who has stopped cannot keep the program alive.
void write_out(int descriptor, std::string_view lines, const std::stop_token& stop) {
  while (!lines.empty()) {
    pollfd writable = {.fd = descriptor, .events = POLLOUT};
    if (poll(&writable, 1, 200) <= 0) {
      if (stop.stop_requested()) return;
      continue;
    }
    const std::size_t newline = lines.rfind('\n', PIPE_BUF - 1);
    const ssize_t size = ::write(descriptor, lines.data(), newline == std::string_view::npos ? PIPE_BUF : newline + 1);
    if (size < 0 && errno != EINTR && errno != EAGAIN) return;
    if (size > 0) lines.remove_prefix(static_cast<std::size_t>(size));
  }
}

}  // namespace

Log::Log(int descriptor, bool as_json) : descriptor_(descriptor), as_json_(as_json) {
  if (descriptor_ >= 0) writer_ = std::jthread([this](const std::stop_token& stop) { pass_on(stop); });
}

Log& Log::nowhere() {
  static Log log(-1, false);
  return log;
}

void Log::write(Level level, std::string_view message, std::span<const Field> fields) {
  if (descriptor_ < 0) return;
  const std::string_view level_name = kLevelNames.at(static_cast<std::size_t>(level));
  JsonWriter line;
  if (as_json_) {
    write_now(line.raw(R"({"time":")"));
    line.raw(R"(","level":)").string(level_name).raw(R"(,"message":)").string(printable(message));
  } else {
    write_now(line);
    line.raw(" ").raw(level_name).raw(" ").raw(printable(message));
  }
  for (const Field& field : fields) write_field(line, field, as_json_);
  const std::string text = line.raw(as_json_ ? "}\n" : "\n").take();

  const std::lock_guard lock(mutex_);
  if (pending_.size() > kMostPendingBytes) {
    ++dropped_;
    return;
  }
  pending_ += text;
  is_urgent_ |= fields.empty();
  if (is_urgent_) has_news_.notify_one();
}

std::uint64_t Log::dropped() const {
  const std::lock_guard lock(mutex_);
  return dropped_;
}

void Log::pass_on(const std::stop_token& stop) {
  std::string lines;
  for (bool is_last = false; !is_last; lines.clear()) {
    std::unique_lock lock(mutex_);
    has_news_.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return std::exchange(is_urgent_, false); });
    is_last = stop.stop_requested();
    lines.swap(pending_);
    lock.unlock();
    write_out(descriptor_, lines, stop);
  }
}

}  // namespace waymark::http
