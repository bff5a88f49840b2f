#include "http/server/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "http/protocol/route_json.h"
#include "http/protocol/url.h"
#include "http/server/embedded.h"

namespace waymark::http {
namespace {

std::string_view type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=UTF-8";
  if (name.ends_with(".css")) return "text/css; charset=UTF-8";
  return name.ends_with(".js") ? "text/javascript; charset=UTF-8" : "";
}

constexpr std::string_view kPageFolder = "/web/";

// /streets/v1/{profile}/{lon,lat}?name=
Reply streets_reply(const Router& router, const RawRequest& raw) {
  if (raw.points.size() != 1 || raw.options.size() != 1 || raw.options[0]->name() != "name")
    throw Refusal("InvalidQuery", "Expected one coordinate, and the option name.");
  JsonWriter json;
  json.raw(R"({"code":"Ok","streets":)")
      .array(find_streets(router, raw.profile, raw.options[0]->word(), raw.points[0].location),
             [&](const FoundStreet& street) {
               json.raw(R"({"name":)").string(street.name).raw(R"(,"location":)").coordinate(street.place);
               json.raw(R"(,"distance":)").tenths(street.distance_m).raw("}");
             });
  return {.body = json.raw("}").take()};
}

// /restrictions/v1/{profile}?bbox=, with a table's options for the vehicle and the time.
Reply restrictions_reply(const Router& router, RawRequest raw) {
  constexpr std::size_t kMostPlaces = 3000;
  if (raw.options.empty() || raw.options.front()->name() != "bbox")
    throw Refusal("InvalidQuery", "The first option must be bbox.");
  const Box box = parse_box(*raw.options.front());
  raw.options.erase(raw.options.begin());
  raw.points.resize(2);
  const std::string profile = router.traffic(raw.profile).profile;  // A preset's, since events name only profiles.
  const TableRequest request = parse_call<TableRequest>(std::move(raw)).request;
  const std::vector<RestrictedPlace> places = restrictions_within(router, box, request, kMostPlaces);
  JsonWriter json;
  json.raw(R"({"code":"Ok","profile":)").string(profile);
  json.raw(R"(,"limits_met":)").array(events_with_limits_met(router, box, request), [&](const std::string& id) {
    json.string(id);
  });
  json.raw(R"(,"is_cut_short":)").boolean(places.size() == kMostPlaces).raw(R"(,"places":)");
  json.array(places, [&](const RestrictedPlace& place) {
    json.raw(R"({"access":)").string(place.access).raw(R"(,"line":)").array(place.line, [&](Coordinate corner) {
      json.coordinate(corner);
    });
    json.raw(R"(,"limits_speed":)").boolean(place.limits_speed);
    write_restrictions(json, place.tags);
    json.raw("}");
  });
  return {.body = json.raw("}").take()};
}

// It is kept, because each open page asks every few seconds.
Box extent_of(const Router& router, const std::string& dataset_version) {
  static std::mutex mutex;
  static std::pair<std::string, Box> known;
  const std::scoped_lock lock(mutex);
  if (known.first == dataset_version) return known.second;
  const Box box = extent(router);
  // A reload may have come between.
  if (router.info().version == dataset_version) known = {dataset_version, box};
  return box;
}

}  // namespace

Box parse_box(const Value& value) {
  std::vector<double> sides;
  value.for_each_item(Separator::kComma, [&](const Value& side) { sides.push_back(side.number()); });
  if (sides.size() != 4 || sides[1] > sides[3]) value.refuse("west,south,east,north");
  return {{{sides[0], sides[1]}, {sides[2] + (sides[2] < sides[0] ? 360 : 0), sides[3]}}};
}

bool asks_for_page_data(std::string_view decoded_target) {
  return decoded_target.starts_with("/web/streets/") || decoded_target.starts_with("/web/restrictions/");
}

Reply page_data(const Router& router, std::string_view decoded_target) {
  const std::string_view target = decoded_target.substr(kPageFolder.size() - 1);
  return service_of(target) == "streets" ? streets_reply(router, parse_service_url(target))
                                         : restrictions_reply(router, parse_bare_url(target));
}

std::string base_map_source(const Settings& settings) {
  const std::string& url = settings.base_map_url;
  if (url.empty()) return {};
  std::string origin = url.substr(0, url.find('/', url.find("://") + 3));
  if (const std::size_t at = origin.find("://{s}."); at != std::string::npos) origin.replace(at + 3, 3, "*");
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view(":/.-*").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!(url.starts_with("https://") || url.starts_with("http://")) || !std::ranges::all_of(origin, is_plain) ||
      url.find("{z}") == std::string::npos) {
    throw Error(
        ErrorCode::kInvalidOptions,
        fmt::format("base_map_url must be like https://tiles.example.org/{{z}}/{{x}}/{{y}}.png, not {}", quote(url)));
  }
  return origin;
}

Reply page_file(std::string_view decoded_target, const Settings& settings) {
  const std::string_view path = decoded_target.substr(0, decoded_target.find('?'));
  if (path != "/" && !path.starts_with(kPageFolder))
    throw Refusal("InvalidUrl", "URL string malformed close to position 1: expected /service/v1/profile/coordinates");
  const std::string_view name = path == "/" ? "index.html" : path.substr(kPageFolder.size());
  const std::string_view content = embedded_file(name);
  if (content.empty() || type_of(name).empty()) throw Refusal("InvalidUrl", "The page has no such file.", 404);
  return {.content_type = type_of(name),
          .body = std::string(content),
          .security_policy =
              fmt::format("default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                          "img-src 'self' data: {}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                          base_map_source(settings))};
}

Reply info_reply(const Router& router, const Settings& settings) {
  const DatasetInfo info = router.info();
  const auto [south_west, north_east] = extent_of(router, info.version);
  JsonWriter json;
  json.raw(R"({"code":"Ok","dataset_version":)").string(info.version).raw(R"(,"bounds":)");
  json.array(std::array{south_west.lon, south_west.lat, north_east.lon, north_east.lat},
             [&](double degrees) { json.number(degrees, 6); });
  json.raw(R"(,"example_trip":)").array(info.profiles.front().example_trip, [&](Coordinate end) {
    json.coordinate(end);
  });
  json.raw(R"(,"profiles":)").array(info.profiles, [&](const ProfileInfo& profile) { json.string(profile.name); });
  json.raw(R"(,"presets":)").array(settings.presets, [&](const Preset& preset) { json.string(preset.name); });
  json.raw(R"(,"timezones":)").array(info.timezones, [&](const std::string& zone) { json.string(zone); });
  json.raw(R"(,"traffic_version":)").count(router.traffic().version);
  json.raw(R"(,"has_osm_data":)").boolean(is_from_osm(router)).raw(R"(,"base_map":)");
  if (settings.base_map_url.empty()) return {.body = json.raw("null}").take()};
  json.raw(R"({"url":)").string(settings.base_map_url).raw(R"(,"credit":)").string(settings.base_map_credit);
  return {.body = json.raw("}}").take()};
}

}  // namespace waymark::http
