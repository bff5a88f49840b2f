#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/text.h"
#include "engine/base/stopwatch.h"
#include "engine/base/utf8.h"
#include "http/server.h"
#include "http/traffic_file.h"
#include "http/url.h"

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
  const Router router(arguments.dataset, settings.router_options());
  for (const std::string& profile : http::split_names(settings.prepare)) router.prepare(profile);
  std::optional<http::TrafficFileWatcher> watcher;
  if (!settings.traffic_file.empty()) {
    watcher.emplace(router, settings.traffic_file, http::split_names(settings.traffic_profiles),
                    settings.max_traffic_mib,
                    [](const std::string& line) { std::fputs((printable(line) + '\n').c_str(), stderr); });
  }
  for (const Preset& preset : settings.presets) router.prepare(preset.name);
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
