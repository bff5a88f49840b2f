#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/query.h"
#include "engine/services/watched_file.h"
#include "http/server/settings.h"

namespace waymark::cli {

void run_events(const EventsArguments& arguments) {
  const http::Settings settings = http::resolve_settings({}, arguments.config_file);
  const std::string& file = arguments.replace_file.empty() ? arguments.put_file : arguments.replace_file;
  RouterOptions options = settings.router_options();
  options.save_traffic = !file.empty() || !arguments.removed.empty();
  const Router router(arguments.dataset, options);
  if (options.save_traffic) {
    EventUpdate update = {.remove = arguments.removed, .remove_others = !arguments.replace_file.empty()};
    for (const std::string& id : update.remove) {
      if (!router.event(id)) throw Error(ErrorCode::kBadInput, fmt::format("there is no event {}", quote(id)));
    }
    if (!file.empty()) update.events = read_events_file(router, file, settings.max_traffic_mib, update.remove_others);
    const EventReport report = router.update_events(update);
    fmt::print(stderr, "{} events stored, {} removed\n", report.events.size(), report.removed);
  }
  warn_of_misfits(router);
  fmt::print("{}\n", to_geojson(router.events()));
}

}  // namespace waymark::cli
