#include "cli/query.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/csv.h"
#include "engine/services/front_ends.h"
#include "engine/services/watched_file.h"

namespace waymark::cli {

void warn_of_misfits(const Router& router) {
  if (const auto misfits = summarize_events(router).misfits; !misfits.empty()) {
    fmt::print(stderr, "Warning: {} events do not fit this map, such as {}: {}\n", misfits.size(),
               quote(misfits.front().first), printable(misfits.front().second));
  }
}

http::Settings settings_of(const QueryArguments& arguments) {
  return http::resolve_settings({}, arguments.config_file);
}

Preset preset_of(const http::Settings& settings, std::string_view name) {
  const auto found = std::ranges::find(settings.presets, name, &Preset::name);
  return found != settings.presets.end() ? *found : Preset();
}

double radius_of(const QueryArguments& arguments, const Preset& preset) {
  constexpr double kUsualRadiusM = 1000;
  return arguments.radius_m.value_or(preset.radius_m.value_or(kUsualRadiusM));
}

Snapping stop_snapping(const Preset& preset) {
  return preset.snapping == Snapping::kDefault ? Snapping::kStop : preset.snapping;
}

std::string suffix_of(const std::filesystem::path& file) { return plain_heading(file.extension().string()); }

std::string format_of(const std::string& given, const std::filesystem::path& output,
                      std::initializer_list<std::string_view> formats) {
  if (!given.empty()) return given;
  const std::string suffix = suffix_of(output);
  if (suffix == "xlsx" || suffix == "xls" || suffix == "ods")
    throw UsageError("workbooks are not written; name the output .csv, which spreadsheets open");
  return std::ranges::count(formats, suffix) > 0 ? suffix : std::string(*formats.begin());
}

void check_output(const std::filesystem::path& output, const std::vector<std::string>& lists) {
  for (const std::string& list : lists) {
    if (std::error_code error; std::filesystem::equivalent(list, output, error))
      throw UsageError("the output would replace the list of stops");
  }
}

Router open_router(const QueryArguments& arguments) {
  const http::Settings settings = settings_of(arguments);
  RouterOptions options = settings.router_options();
  options.save_traffic = false;
  Router router(arguments.dataset, options);
  const TrafficInfo stored = router.traffic(arguments.profile);
  const auto apply = [](const LiveFile& file) {
    FileSource source;
    fmt::print(stderr, "{}\n", printable(file.apply(source)));
  };
  if (!arguments.traffic_file.empty()) {
    apply(traffic_file(router, arguments.traffic_file, {stored.profile}, settings.max_traffic_mib, arguments.encoding));
  } else if (stored.speeds + stored.closures > 0) {
    fmt::print(stderr, "With the stored traffic: {} speeds, {} closures\n", stored.speeds, stored.closures);
  }
  if (!arguments.events_file.empty()) {
    apply(events_file(router, arguments.events_file, settings.max_traffic_mib));
  } else if (const std::size_t active =
                 summarize_events(router).by_state[static_cast<std::size_t>(EventState::kActive)];
             active > 0) {
    fmt::print(stderr, "With the stored events: {} active\n", active);
  }
  warn_of_misfits(router);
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
