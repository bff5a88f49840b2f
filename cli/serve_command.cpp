#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/text.h"
#include "engine/base/stopwatch.h"
#include "engine/services/watched_file.h"
#include "http/protocol/url.h"
#include "http/server/events_api.h"
#include "http/server/server.h"

namespace waymark::cli {
namespace {

using Level = http::Log::Level;

// Each connection is an open file, and the usual soft limit is 1024. Returns how many of them the hard one allows.
std::size_t allow_all_open_files() {
  constexpr rlim_t kOtherFiles = 512;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return SIZE_MAX;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_max - std::min(kOtherFiles, limit.rlim_max / 2);
}

sigset_t signals_of(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

void serve_until_stopped(const std::string& dataset, const http::Settings& settings, http::Log& log,
                         const sigset_t& signals) {
  const Stopwatch stopwatch;
  const Router router(dataset, settings.router_options());
  if (settings.mmap && router.info().format_version == 1)
    log.write(Level::kWarning, "A dataset of format 1 cannot be mapped, so it is loaded. Build it again to map it");
  for (const std::string& profile : http::split_names(settings.prepare)) router.prepare(profile);
  const auto report = [&](const std::string& line, bool is_fault) {
    log.write(is_fault ? Level::kError : Level::kInfo, line);
  };
  std::optional<FileWatcher> traffic;
  if (!settings.traffic_file.empty()) {
    traffic.emplace(traffic_file(router, settings.traffic_file, http::split_names(settings.traffic_profiles),
                                 settings.max_traffic_mib, settings.traffic_encoding),
                    report, !settings.save_traffic);
  }
  std::optional<FileWatcher> events;
  if (settings.events_file.empty()) {
    http::log_misfits(router, log);
  } else {
    const auto report_with_misfits = [&](const std::string& line, bool is_fault) {
      report(line, is_fault);
      if (!is_fault) http::log_misfits(router, log);
    };
    events.emplace(events_file(router, settings.events_file, settings.max_traffic_mib), report_with_misfits,
                   !settings.save_traffic);
  }
  for (const Preset& preset : settings.presets) router.prepare(preset.name);
  http::Server server(router, settings, log);
  const std::string host = settings.host.find(':') == std::string::npos ? settings.host : "[" + settings.host + "]";
  log.write(Level::kInfo, fmt::format("Serving {} on http://{}:{} (ready in {})", dataset, host, server.port(),
                                      elapsed_text(stopwatch.seconds())));

  for (int signal = 0; sigwait(&signals, &signal) == 0 && signal == SIGHUP;) server.reload();
  log.write(Level::kInfo, "Stopping, once the requests in hand are answered");
  // A second Ctrl-C does not wait for those. SIGTERM stays blocked: `timeout` sends it twice.
  const sigset_t interrupt = signals_of({SIGINT});
  pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
}

}  // namespace

void run_serve(const ServeArguments& arguments) {
  http::Settings settings = http::resolve_settings(arguments.settings, arguments.config_file);
  // Blocked before any thread starts, so that only `sigwait` receives them.
  const sigset_t signals = signals_of({SIGINT, SIGTERM, SIGHUP});
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);  // The log's reader may go.
  http::Log log(STDERR_FILENO, settings.log_format == "json");
  if (const std::size_t most = allow_all_open_files(); most < settings.max_connections) {
    log.write(Level::kWarning, fmt::format("The limit on open files allows only {} connections", most));
    settings.max_connections = most;
  }
  serve_until_stopped(arguments.dataset, settings, log, signals);
}

}  // namespace waymark::cli
