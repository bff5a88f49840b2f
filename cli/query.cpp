#include "cli/query.h"

#include <fmt/format.h>

#include "engine/traffic/traffic_file.h"
#include "http/server/settings.h"

namespace waymark::cli {

Router open_router(const QueryArguments& arguments) {
  const http::Settings settings = http::resolve_settings({}, arguments.config_file);
  RouterOptions options = settings.router_options();
  options.save_traffic = false;
  Router router(arguments.dataset, options);
  const TrafficInfo stored = router.traffic(arguments.profile);
  if (!arguments.traffic_file.empty()) {
    fmt::print(stderr, "{}\n",
               printable(apply_traffic_file(router, arguments.traffic_file, {stored.profile}, settings.max_traffic_mib,
                                            arguments.encoding)));
  } else if (stored.speeds + stored.closures > 0) {
    fmt::print(stderr, "With the stored traffic: {} speeds, {} closures\n", stored.speeds, stored.closures);
  }
  return router;
}

std::vector<Point> parse_coordinates(std::span<const std::string> coordinates) {
  std::vector<Point> points;
  for (std::string text : coordinates) {
    std::erase(text, ' ');
    for (const std::string_view part : http::split(text, ';')) {
      const std::optional<Coordinate> place = http::parse_coordinate(part);
      if (!place) throw UsageError(fmt::format("expected LON,LAT, such as 24.94,60.17, but found {}", quote(part)));
      points.emplace_back(*place);
    }
  }
  return points;
}

http::RawRequest raw_request(std::string_view service, const QueryArguments& arguments, std::vector<Point> points) {
  http::RawRequest raw = {.service = service, .profile = arguments.profile, .points = std::move(points)};
  for (const auto& [name, value] : arguments.options)
    raw.options.push_back(std::make_shared<http::TextValue>(name, value));
  return raw;
}

}  // namespace waymark::cli
