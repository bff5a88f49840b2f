#include "http/server/events_api.h"

#include <fmt/format.h>

#include "engine/events/event_json.h"
#include "engine/services/front_ends.h"
#include "engine/services/map_queries.h"
#include "http/protocol/url.h"
#include "http/server/page.h"

namespace waymark::http {
namespace {

constexpr std::string_view kGeoJson = "application/geo+json";

// Empty for the whole list. It is cut out before it is decoded, as it may hold any character.
std::string id_in(std::string_view target) {
  constexpr std::string_view kPrefix = "/events/v1";
  if (target.ends_with('?')) target.remove_suffix(1);
  const std::string_view rest = target.substr(std::min(kPrefix.size(), target.size()));
  if (!target.starts_with(kPrefix) || (!rest.empty() && rest.front() != '/') ||
      rest.find_first_of("?/", 1) != std::string_view::npos)
    throw Refusal("InvalidUrl", "Expected /events/v1 or /events/v1/{id}, without options. Write a / in an id as %2F.");
  return rest.empty() ? "" : percent_decode(rest.substr(1));
}

Refusal no_event(const std::string& id) { return {"NoEvent", fmt::format("There is no event {}.", quote(id)), 404}; }

// The GeoJSON object, with the members that every change's reply has.
Reply reply_with(const EventReport& report, std::string_view object) {
  return {.body = fmt::format(R"({{"code":"Ok","traffic_version":{},"removed":{}{}{})", report.version, report.removed,
                              object == "{}" ? "" : ",", object.substr(1))};
}

Reply on_one(const Router& router, const Request& request, const std::string& id) {
  if (request.method != "PUT") {
    const std::optional<EventStatus> status = router.event(id);
    if (!status) throw no_event(id);
    if (request.only_reads()) return {.content_type = kGeoJson, .body = to_feature(*status)};
    if (request.method == "PATCH") throw Refusal("InvalidMethod", "PUT an event whole. PATCH is for /events/v1.", 405);
    return reply_with(router.update_events({.remove = {id}}), "{}");
  }
  EventUpdate update = {parse_events(request.body, router.info().timezone())};
  if (update.events.size() != 1) throw Refusal("InvalidQuery", "Expected one event. Send a list to /events/v1.");
  std::string& own_id = update.events.front().id;
  if (!own_id.empty() && own_id != id)
    throw Refusal("InvalidQuery",
                  fmt::format("The URL names the event {}, but the body {}.", quote(id), quote(own_id)));
  own_id = id;
  const EventReport report = router.update_events(update);
  return reply_with(report, to_feature(report.events.front()));
}

Reply list_in_box(const Router& router, const Request& request, std::string_view query) {
  std::optional<Box> box;
  std::optional<Time> time;
  const std::string decoded = percent_decode(query);
  for (const std::string_view option : split(decoded, '&')) {
    const TextValue value(option.substr(0, option.find('=')), option.substr(option.find('=') + 1));
    if (value.name() == "bbox") {
      box = parse_box(value);
    } else if (value.name() == "at") {
      time = parse_time(value.word());
    } else {
      throw value.malformed("is unknown; the list of events takes bbox and at");
    }
  }
  request.job.expect(Delay::kLongWork);
  return {.content_type = kGeoJson,
          .body = to_geojson(events_within(router, box.value_or(Box{{{-180, -90}, {180, 90}}}), time))};
}

Reply on_all(const Router& router, const Request& request, Log& log) {
  if (request.only_reads()) {
    request.job.expect(Delay::kLongWork);
    return {.content_type = kGeoJson, .body = to_geojson(router.events())};
  }
  // A script whose variable for the id is empty must not replace or remove them all.
  if (request.method == "DELETE")
    throw Refusal("InvalidUrl", "Expected /events/v1/{id}. To remove all events, PUT the list [].");
  if (request.method == "PUT" && request.target.ends_with('/'))
    throw Refusal("InvalidUrl", "Expected an id after /events/v1/.");
  const bool replaces = request.method == "PUT";
  const auto parse = replaces ? parse_event_list : parse_events;
  const EventReport report =
      router.update_events({.events = parse(request.body, router.info().timezone()), .remove_others = replaces});
  log_misfits(router, log);
  return reply_with(report, to_geojson(report.events));
}

}  // namespace

Reply events(const Router& router, const Request& request, Log& log) {
  constexpr std::string_view kFiltered = "/events/v1?";
  if (request.only_reads() && request.target.starts_with(kFiltered) && request.target != kFiltered)
    return list_in_box(router, request, request.target.substr(kFiltered.size()));
  const std::string id = id_in(request.target);
  return id.empty() ? on_all(router, request, log) : on_one(router, request, id);
}

void log_misfits(const Router& router, Log& log) {
  constexpr std::size_t kMostListed = 100;
  const auto misfits = summarize_events(router).misfits;
  for (const auto& [id, cause] : std::span(misfits).first(std::min(kMostListed, misfits.size())))
    log.write(Log::Level::kWarning, fmt::format("The event {} does not fit the map: {}", quote(id), cause));
  if (misfits.size() > kMostListed)
    log.write(Log::Level::kWarning, fmt::format("Nor do {} more events", misfits.size() - kMostListed));
}

}  // namespace waymark::http
