#include "http/server/traffic_api.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "engine/base/encoding.h"
#include "engine/base/request_limits.h"
#include "http/protocol/call.h"
#include "http/protocol/json.h"
#include "http/protocol/url.h"
#include "http/server/framing.h"

namespace waymark::http {
namespace {

using Clock = std::chrono::system_clock;

constexpr std::size_t kMostUnmatchedListed = 10'000;

void write_time(JsonWriter& json, const std::optional<Clock::time_point>& time) {
  time ? json.string(fmt::format("{:%FT%TZ}", fmt::gmtime(Clock::to_time_t(*time)))) : json.raw("null");
}

Reply describe_traffic(const Router& router, const std::vector<std::string>& profiles) {
  JsonWriter json;
  json.raw(fmt::format(R"({{"code":"Ok","traffic_version":{},"profiles":)", router.traffic().version));
  json.array(profiles, [&](const std::string& profile) {
    const TrafficInfo info = router.traffic(profile);
    json.raw(R"({"name":)").string(info.profile);
    json.raw(fmt::format(R"(,"speeds":{},"closures":{},"unmatched":{},"updated":)", info.speeds, info.closures,
                         info.unmatched));
    write_time(json, info.updated);
    write_time(json.raw(R"(,"next_expiry":)"), info.next_expiry);
    json.raw("}");
  });
  return {.body = json.raw("}").take()};
}

Reply report_update(const TrafficUpdate& update, const TrafficReport& report) {
  JsonWriter json;
  json.raw(fmt::format(R"({{"code":"Ok","traffic_version":{},"applied":{},"unmatched_count":{},"unmatched":)",
                       report.version, report.applied, report.unmatched.size()));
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

std::optional<Clock::time_point> default_expiry(const RawRequest& url) {
  const std::optional<double> seconds = parse_call<TrafficOptions>(url).request.ttl_s;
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
  const RawRequest url = parse_bare_url(decoded_target);
  TrafficUpdate update = {.profiles = split_names(url.profile),
                          .mode = method == "PATCH" ? TrafficMode::kMerge : TrafficMode::kReplace};
  if (update.profiles.empty()) throw Refusal("InvalidUrl", "Expected /traffic/v1/profile.");
  const std::optional<Clock::time_point> expires = default_expiry(url);
  if (request.only_reads()) return describe_traffic(router, update.profiles);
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
