#include "http/server/traffic_api.h"

#include <fmt/format.h>

#include "engine/base/encoding.h"
#include "engine/base/request_limits.h"
#include "engine/clock/unix_time.h"
#include "engine/services/map_queries.h"
#include "http/protocol/call.h"
#include "http/protocol/json.h"
#include "http/protocol/url.h"
#include "http/server/framing.h"

namespace waymark::http {
namespace {

using Clock = std::chrono::system_clock;

constexpr std::size_t kMostUnmatchedListed = 10'000;

void write_time(JsonWriter& json, const std::optional<Clock::time_point>& time) {
  time ? json.string(utc_text(*time)) : json.raw("null");
}

Reply describe_traffic(const Router& router, const std::vector<std::string>& profiles) {
  JsonWriter json;
  json.raw(fmt::format(R"({{"code":"Ok","traffic_version":{},"profiles":)", router.traffic().version));
  json.array(profiles, [&](const std::string& profile) {
    const TrafficInfo info = router.traffic(profile);
    json.raw(R"({"name":)").string(info.profile);
    json.raw(fmt::format(R"(,"speeds":{},"closures":{},"closed_ways":{},"unmatched":{},"updated":)", info.speeds,
                         info.closures, closed_ways(router, profile), info.unmatched));
    write_time(json, info.updated);
    write_time(json.raw(R"(,"next_expiry":)"), info.next_expiry);
    json.raw("}");
  });
  return {.body = json.raw("}").take()};
}

// In the form that an update takes.
Reply list_rows(const Router& router, const Request& request, const std::vector<std::string>& profiles) {
  if (profiles.size() > 1) throw Refusal("InvalidUrl", "Rows are listed for one profile at a time.");
  request.job.expect(Delay::kLongWork);
  std::string csv = "from,to,way,direction,speed,expires\n";
  for (const LiveSpeed& speed : router.live_speeds(profiles.front())) {
    if (const auto* const way = std::get_if<Way>(&speed.road)) {
      csv += fmt::format(",,{},{}", way->id, way->direction == Way::Direction::kForward ? "forward" : "backward");
    } else {
      csv += fmt::format("{},{},,", std::get<NodePair>(speed.road).from, std::get<NodePair>(speed.road).to);
    }
    csv += fmt::format(",{},{}\n", speed.speed_kmh.value_or(0), speed.expires ? utc_text(*speed.expires) : "");
  }
  return {.content_type = "text/csv; charset=utf-8", .body = std::move(csv)};
}

Reply report_update(const TrafficUpdate& update, const TrafficReport& report) {
  JsonWriter json;
  json.raw(
      fmt::format(R"({{"code":"Ok","traffic_version":{},"applied":{},"removed":{},"unmatched_count":{},"unmatched":)",
                  report.version, report.applied, report.removed, report.unmatched.size()));
  json.array(std::span(report.unmatched).first(std::min(report.unmatched.size(), kMostUnmatchedListed)),
             [&](std::size_t position) {
               const LiveSpeed& speed = update.speeds[position];
               const auto* pair = std::get_if<NodePair>(&speed.road);
               json.raw(pair != nullptr
                            ? fmt::format(R"({{"line":{},"from":{},"to":{}}})", speed.line, pair->from, pair->to)
                            : fmt::format(R"({{"line":{},"way":{}}})", speed.line, std::get<Way>(speed.road).id));
             });
  return {.body = json.raw("}").take()};
}

std::optional<Clock::time_point> default_expiry(std::optional<double> seconds) {
  if (!seconds) return std::nullopt;
  if (*seconds <= 0 || *seconds > kLongestTtlS)
    throw Refusal("InvalidQuery", fmt::format("the option \"ttl\" takes seconds above 0, not {}", *seconds));
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(*seconds));
}

// Empty for none, and for a label that names no encoding, such as the "binary" of file(1).
std::string_view stated_charset(std::string_view content_type) {
  const auto bare = [](std::string_view word) {
    word.remove_prefix(std::min(word.size(), word.find_first_not_of(" \t\"")));
    return word.substr(0, word.find_last_not_of(" \t\"") + 1);
  };
  for (const std::string_view parameter : split(content_type, ';')) {
    const std::size_t equals = parameter.find('=');
    if (equals == std::string_view::npos || !is_word(bare(parameter.substr(0, equals)), "charset")) continue;
    const std::string_view name = bare(parameter.substr(equals + 1));
    return is_encoding(name) ? name : "";
  }
  return {};
}

}  // namespace

Reply traffic(const Router& router, const Request& request, std::string_view decoded_target) {
  const std::string_view method = request.method;
  constexpr std::string_view kRowsSuffix = ".csv";
  RawRequest url = parse_bare_url(decoded_target);
  const bool lists_rows = request.only_reads() && url.profile.ends_with(kRowsSuffix);
  if (lists_rows) url.profile = url.profile.substr(0, url.profile.size() - kRowsSuffix.size());
  TrafficUpdate update = {.profiles = split_names(url.profile),
                          .mode = method == "PATCH" ? TrafficMode::kMerge : TrafficMode::kReplace};
  if (update.profiles.empty()) throw Refusal("InvalidUrl", "Expected /traffic/v1/profile.");
  const std::optional<Clock::time_point> expires = default_expiry(parse_call<TrafficOptions>(url).request.ttl_s);
  if (request.only_reads())
    return lists_rows ? list_rows(router, request, update.profiles) : describe_traffic(router, update.profiles);
  // Whoever sends rows with a DELETE means those rows, and would lose all.
  if (method == "DELETE" && !request.body.empty())
    throw Refusal(
        "InvalidQuery",
        "DELETE clears all speeds and takes no body. To take some back, PATCH them with the speed \"clear\".");

  update.speeds = parse_traffic_csv(request.body, stated_charset(request.content_type));
  for (LiveSpeed& speed : update.speeds) {
    if (!speed.expires) speed.expires = expires;
  }
  const TrafficReport report = router.update_traffic(update);
  request.record.profile = url.profile;
  return report_update(update, report);
}

}  // namespace waymark::http
