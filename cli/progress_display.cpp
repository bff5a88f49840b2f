#include "cli/progress_display.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include <csignal>

#include "cli/commands.h"

namespace waymark::cli {
namespace {

volatile std::sig_atomic_t pending_signal = 0;

// The first signal lets the command clean up; a second one kills it.
void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { pending_signal = signal; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes then gives an error like a full disk's.
}

constexpr std::size_t kBarWidth = 30;
constexpr double kSecondsBetweenBars = 0.1;
constexpr double kSecondsBetweenLines = 10;
constexpr const char* kEraseLine = "\r\033[K";

bool can_redraw() {
  const char* const kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

ProgressDisplay::ProgressDisplay() : is_terminal_(can_redraw()) { catch_stop_signals(); }

ProgressDisplay::~ProgressDisplay() {
  if (is_terminal_) std::fputs(kEraseLine, stderr);
}

void ProgressDisplay::show(const BuildProgress& progress) {
  if (pending_signal != 0) throw Interrupted{pending_signal};
  const double now = stopwatch_.seconds();
  if (progress.stage == stage_ && now - shown_at_ < (is_terminal_ ? kSecondsBetweenBars : kSecondsBetweenLines)) return;
  stage_ = progress.stage;
  shown_at_ = now;
  const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
  if (is_terminal_) {
    const std::string bar(static_cast<std::size_t>(fraction * kBarWidth), '#');
    fmt::print(stderr, "{}{:<16.16} [{:-<{}}] {:3.0f}% {:6.1f} s", kEraseLine, stage_, bar, kBarWidth, 100 * fraction,
               now);
  } else {
    fmt::print(stderr, "[{:6.1f} s] {}{}\n", now, stage_, fraction > 0 ? fmt::format(" {:.0f}%", 100 * fraction) : "");
  }
}

}  // namespace waymark::cli
