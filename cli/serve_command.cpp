#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/text.h"
#include "engine/base/stopwatch.h"
#include "engine/base/utf8.h"
#include "http/server.h"

namespace waymark::cli {
namespace {

// Each connection is an open file, and the usual soft limit is 1024.
void allow_all_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

void run_serve(const ServeArguments& arguments) {
  const http::Settings settings = http::resolve_settings(arguments.settings, arguments.config_file);
  allow_all_open_files();
  // Blocked before any thread starts, so that only `sigwait` receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  const Stopwatch stopwatch;
  const Router router(arguments.dataset, {.threads = static_cast<unsigned>(settings.threads)});
  const http::Server server(router, settings);
  const std::string host = settings.host.find(':') == std::string::npos ? settings.host : "[" + settings.host + "]";
  fmt::print(stderr, "Serving {} on http://{}:{} (ready in {})\n", printable(arguments.dataset), host, server.port(),
             elapsed_text(stopwatch.seconds()));

  int signal = 0;
  sigwait(&stop_signals, &signal);
  // A second Ctrl-C does not wait for the requests in hand. SIGTERM stays blocked: `timeout` sends it twice.
  sigdelset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_UNBLOCK, &stop_signals, nullptr);
}

}  // namespace waymark::cli
