#include "http/server/api.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <array>

#include "engine/base/stopwatch.h"
#include "engine/services/front_ends.h"
#include "http/protocol/json.h"
#include "http/protocol/json_request.h"
#include "http/protocol/openapi.h"
#include "http/protocol/url.h"
#include "http/server/admin.h"
#include "http/server/embedded.h"
#include "http/server/events_api.h"
#include "http/server/framing.h"
#include "http/server/gzip.h"
#include "http/server/page.h"
#include "http/server/traffic_api.h"

namespace waymark::http {
namespace {

constexpr std::string_view kGet = "GET, HEAD, OPTIONS";
constexpr std::string_view kGetOrPost = "GET, HEAD, POST, OPTIONS";

// Just parsing more than this takes a millisecond.
constexpr std::size_t kQuickRequestBytes = std::size_t{64} << 10U;

constexpr std::size_t kLongestLoggedUrl = 2000;

// A trailing slash and a query are tolerated, as probes and scrapers add them. Other paths stay free for later use.
void require_bare_path(std::string_view target) {
  const std::string_view name = service_of(target);
  const std::string_view path = target.substr(0, target.find('?'));
  if (const std::string_view rest = path.substr(path.find(name) + name.size()); !rest.empty() && rest != "/")
    throw Refusal("InvalidUrl", fmt::format("Expected /{}, with nothing after it.", name));
}

Refusal unknown_service(std::string_view name) {
  return {"InvalidService", fmt::format("Service {} not found!", printable(name.substr(0, 100)))};
}

RawRequest parse_post(const Request& request, std::string_view target, std::size_t deepest) {
  RawRequest raw = parse_bare_url(target);
  const std::string_view type = request.content_type;
  if (!is_word(type.substr(0, type.find_first_of("; ")), "application/json"))
    throw Refusal("InvalidContentType", "A POST needs the Content-Type application/json.", 415);
  read_json_request(request.body, deepest, raw);
  return raw;
}

// A change waits in no queue, and is made even if its client does not stay for the reply.
void begin_change(Request& request) {
  request.job.expect(Delay::kAdmin);
  if (request.inflate) request.body = request.inflate([](std::size_t /*bytes*/) {});
}

// A large query leaves the shared threads, be it large as it came or only as its body is inflated.
void begin_query(Request& request, std::size_t target_bytes) {
  const auto weigh = [&](std::size_t body_bytes) {
    if (target_bytes + body_bytes <= kQuickRequestBytes) return;
    request.job.expect(Delay::kLongWork);
    request.job.check();
  };
  weigh(request.body.size());
  if (request.inflate) request.body = request.inflate(weigh);
}

}  // namespace

struct Api::Endpoint {
  std::string_view name;
  std::string_view methods;
  Reply (Api::*answer)(const Request&, std::string_view target);
  bool is_for_operators = false;  // Then no other site's page may read it, and all but reading needs the token.
};

const Api::Endpoint* Api::endpoint_for(std::string_view target) {
  static constexpr auto kEndpoints =
      std::to_array<Endpoint>({{"route", kGetOrPost, &Api::on_route},
                               {"table", kGetOrPost, &Api::on_service<&Handlers::table>},
                               {"nearest", kGetOrPost, &Api::on_service<&Handlers::nearest>},
                               {"match", kGetOrPost, &Api::on_service<&Handlers::match>},
                               {"trip", kGetOrPost, &Api::on_service<&Handlers::trip>},
                               {"isochrone", kGetOrPost, &Api::on_service<&Handlers::isochrone>},
                               {"explore", kGetOrPost, &Api::on_service<&Handlers::explore>},
                               {"", kGet, &Api::on_page},
                               {"web", kGet, &Api::on_page},
                               {"info", kGet, &Api::on_info},
                               {"tile", kGet, &Api::on_service<&Handlers::tile>},
                               {"health", kGet, &Api::on_health},
                               {"openapi.json", kGet, &Api::on_openapi},
                               {"traffic", "GET, HEAD, PUT, PATCH, DELETE, OPTIONS", &Api::on_traffic, true},
                               {"events", "GET, HEAD, PUT, PATCH, DELETE, OPTIONS", &Api::on_events, true},
                               {"admin", "POST, OPTIONS", &Api::on_admin, true},
                               {"metrics", kGet, &Api::on_metrics, true}});
  const auto* found = std::ranges::find(kEndpoints, service_of(target), &Endpoint::name);
  return found != kEndpoints.end() ? found : nullptr;
}

Api::Api(Router router, const Settings& settings, Log& log, std::function<Metrics::Readings()> read_load)
    : router_(std::move(router)),
      settings_(settings),
      log_(log),
      read_load_(std::move(read_load)),
      route_cache_(settings.route_cache << 20U) {
  base_map_source(settings);  // A bad one is to stop the start, not the page.
}

Reply Api::answer(Request& request) {
  const Endpoint* endpoint = nullptr;
  Reply reply;
  try {
    const std::string target = percent_decode(request.target);
    endpoint = endpoint_for(target);
    if (endpoint == nullptr) throw unknown_service(parse_service_url(target).service);
    request.record.service = endpoint->name.empty() ? "web" : endpoint->name;
    reply = dispatch(*endpoint, request, target);
    offer_gzip(reply, request.accept_encoding);
  } catch (const std::exception&) {
    const Refusal refusal = current_refusal();
    request.record.note(refusal);
    reply = refusal.reply(bears_token(request.authorization, settings_.admin_token));
  }
  if (!reply.stream_works) request.job.finish();
  if (endpoint == nullptr) return reply;
  reply.is_for_any_origin = !endpoint->is_for_operators;
  if (reply.status == 204 || reply.status == 405) reply.allow = endpoint->methods;
  return reply;
}

Reply Api::dispatch(const Endpoint& endpoint, Request& request, std::string_view target) {
  if (request.method == "OPTIONS") return {.status = 204};
  if (endpoint.methods.find(request.method) == std::string_view::npos)
    throw Refusal("InvalidMethod", fmt::format("This route takes {}, not {}.", endpoint.methods, request.method), 405);
  if (endpoint.is_for_operators && !request.only_reads()) {
    require_admin(request, settings_.admin_token);
    begin_change(request);
  } else {
    begin_query(request, target.size());
  }
  return (this->*endpoint.answer)(request, target);
}

template <Reply (Handlers::*kHandler)(RawRequest) const>
Reply Api::on_service(const Request& request, std::string_view target) {
  RawRequest raw =
      request.method == "POST" ? parse_post(request, target, settings_.max_json_depth) : parse_service_url(target);
  return (Handlers(router_, settings_, request).*kHandler)(std::move(raw));
}

Reply Api::on_route(const Request& request, std::string_view target) {
  if (!route_cache_.is_on()) return on_service<&Handlers::route>(request, target);
  const std::string body = request.method == "POST" ? fmt::format("{}\n{}", request.content_type, request.body) : "";
  if (auto known =
          route_cache_.find(RouteCache::key(dataset_version(router_), router_.traffic().version, target, body))) {
    request.record.is_cached = true;
    return {.body = std::move(*known)};
  }
  Reply reply = on_service<&Handlers::route>(request, target);
  // Under the versions that the search saw, which may be newer by now.
  if (const auto& search = request.record.search; search && reply.is_repeatable)
    route_cache_.keep(RouteCache::key(search->dataset_version, search->traffic_version, target, body), reply.body);
  return reply;
}

Reply Api::on_traffic(const Request& request, std::string_view target) { return traffic(router_, request, target); }

Reply Api::on_events(const Request& request, std::string_view /*target*/) { return events(router_, request, log_); }

Reply Api::on_admin(const Request& request, std::string_view target) {
  if (target != "/admin/reload" && target != "/admin/reload/")
    throw Refusal("InvalidUrl",
                  "Expected /admin/reload, without options: it loads the dataset that the server began with.");
  reload();
  return on_health(request, "/health");
}

void Api::reload() {
  const Stopwatch stopwatch;
  try {
    router_.reload();
  } catch (const std::exception& error) {
    const std::string message = fmt::format("Reload refused; the old dataset still serves. {}", error.what());
    metrics_.count_reload(false);
    log_.write(Log::Level::kError, message);
    throw Refusal("ReloadFailed", message, 500);
  }
  last_reload_ = std::chrono::steady_clock::now();
#ifdef __GLIBC__
  malloc_trim(0);  // It would keep most of the old dataset's small blocks.
#endif
  metrics_.count_reload(true);
  log_.write(Log::Level::kInfo, fmt::format("Reloaded in {:.2f} s; the dataset's version is {}", stopwatch.seconds(),
                                            dataset_version(router_)));
  log_misfits(router_, log_);
}

Reply Api::on_health(const Request& /*request*/, std::string_view target) {
  require_bare_path(target);
  check_unchanged(router_);
  const DatasetInfo info = router_.info();
  JsonWriter json;
  json.raw(R"({"code":"Ok","dataset_version":)").string(info.version).raw(R"(,"profiles":)");
  json.array(info.profiles, [&](const ProfileInfo& profile) { json.string(profile.name); });
  return {.body = json.raw("}").take()};
}

Reply Api::on_page(const Request& request, std::string_view target) {
  if (!asks_for_page_data(target)) return page_file(target, settings_);
  request.job.expect(Delay::kLongWork);
  return page_data(router_, target);
}

Reply Api::on_info(const Request& /*request*/, std::string_view target) {
  require_bare_path(target);
  return info_reply(router_, settings_);
}

Reply Api::on_metrics(const Request& /*request*/, std::string_view target) {
  require_bare_path(target);
  Metrics::Readings readings = read_load_();
  readings.dropped_log_lines = log_.dropped();
  readings.route_cache = route_cache_.figures();
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = metrics_.text(router_, readings)};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the table holds members.
Reply Api::on_openapi(const Request& /*request*/, std::string_view target) {
  require_bare_path(target);
  static const std::string kDescription = openapi_json(embedded_file("openapi_replies.json"));
  return {.body = kDescription};
}

void Api::report(const Request& request) {
  const Record& record = request.record;
  const double seconds = request.job.seconds();
  metrics_.count_request(record, seconds);
  const bool is_fault = record.status == 500;
  const bool is_change =
      (record.service == "traffic" || record.service == "events" || record.service == "admin") && !request.only_reads();
  const bool is_probe = record.service == "health" || record.service == "metrics";
  if (!is_fault && !is_change && (!settings_.log_requests || is_probe)) return;
  // Other messages quote the request.
  const std::string_view message = is_fault || settings_.log_urls ? record.message : std::string_view();
  const std::string_view none;
  const auto fields =
      std::to_array<Log::Field>({{"request_id", record.id},
                                 {"method", request.method},
                                 {"service", record.service},
                                 {"profile", record.profile},
                                 {"status", static_cast<std::uint64_t>(record.status)},
                                 {"code", record.code},
                                 {"ms", seconds * 1000},
                                 {"algorithm", record.search      ? to_string(record.search->algorithm)
                                               : record.is_cached ? "cache"
                                                                  : none},
                                 {"url", settings_.log_urls ? request.target.substr(0, kLongestLoggedUrl) : none},
                                 {"error", message}});
  log_.write(is_fault ? Log::Level::kError : Log::Level::kInfo, "request", fields);
}

}  // namespace waymark::http
