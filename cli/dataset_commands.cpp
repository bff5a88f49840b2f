#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/text.h"
#include "engine/base/utf8.h"
#include "http/protocol/json.h"

namespace waymark::cli {
namespace {

constexpr auto kNewInFormat2 = std::to_array<std::string_view>(
    {"half the bytes", "serving with --mmap", "timed restrictions and typical speeds", "costs for turning round",
     "speed limits and tolls by vehicle", "lanes and exit numbers"});

void print_info_json(const DatasetInfo& info) {
  http::JsonWriter json;
  json.raw(R"({"format_version":)").integer(info.format_version).raw(R"(,"version":)").string(info.version);
  json.raw(R"(,"built_at":)").string(info.built_at).raw(R"(,"built_by":)").string(info.built_by);
  const auto write_text = [&](const std::string& text) { json.string(text); };
  json.raw(R"(,"timezones":)")
      .array(info.timezones, write_text)
      .raw(R"(,"holidays":)")
      .array(info.holidays, write_text);
  if (info.format_version == 1)
    json.raw(R"(,"rebuild_adds":)").array(kNewInFormat2, [&](std::string_view text) { json.string(text); });
  json.raw(R"(,"sources":)").array(info.sources, [&](const SourceInfo& source) {
    json.raw(R"({"name":)")
        .string(source.name)
        .raw(R"(,"timestamp":)")
        .string(source.timestamp)
        .raw(fmt::format(R"(,"bytes":{}}})", source.bytes));
  });
  json.raw(R"(,"profiles":)").array(info.profiles, [&](const ProfileInfo& profile) {
    json.raw(R"({"name":)").string(profile.name);
    json.raw(R"(,"example_trip":)").array(profile.example_trip, [&](Coordinate place) { json.coordinate(place); });
    json.raw(fmt::format(
        R"(,"segments":{},"vertices":{},"edges":{},"ch_edges":{},"landmarks":{},"restrictions":{},"skipped_restrictions":{},)",
        profile.segments, profile.vertices, profile.edges, profile.ch_edges, profile.landmark_count,
        profile.restrictions, profile.skipped_restrictions));
    json.raw(fmt::format(R"("timed_rules":{},"arcs_with_speeds":{},)", profile.timed_rules, profile.arcs_with_speeds));
    json.raw(fmt::format(
        R"("build_seconds":{{"graph":{:.6f},"ch":{:.6f},"cch":{:.6f},"landmarks":{:.6f}}},"bytes":{{"graph":{},"ch":{},"cch":{},"landmarks":{}}}}})",
        profile.graph.build_seconds, profile.ch.build_seconds, profile.cch.build_seconds,
        profile.landmarks.build_seconds, profile.graph.bytes, profile.ch.bytes, profile.cch.bytes,
        profile.landmarks.bytes));
  });
  fmt::print("{}\n", json.raw("}").take());
}

void print_part(std::string_view name, const PartInfo& part, const std::string& content) {
  fmt::print("  {:<10}{:>8}, built in {:>7}: {}\n", name, bytes_text(part.bytes), elapsed_text(part.build_seconds),
             content);
}

void print_info_text(const DatasetInfo& info) {
  fmt::print("Dataset {}, format {}, built {} by {}\n", info.version, info.format_version, info.built_at,
             info.built_by);
  for (const std::string& zone : info.timezones) fmt::print("Time zone {}\n", printable(zone));
  if (!info.holidays.empty())
    fmt::print("{} holidays, up to {}\n", count_text(info.holidays.size()), printable(info.holidays.back()));
  for (const SourceInfo& source : info.sources) {
    fmt::print("Source {}, {}, dated {}\n", printable(source.name), bytes_text(source.bytes),
               printable(source.timestamp));
  }
  for (const ProfileInfo& profile : info.profiles) {
    fmt::print("Profile {}, with {} turn restrictions ({} skipped)\n", profile.name, count_text(profile.restrictions),
               count_text(profile.skipped_restrictions));
    print_part("graph", profile.graph,
               fmt::format("{} segments, {} vertices, {} edges", count_text(profile.segments),
                           count_text(profile.vertices), count_text(profile.edges)));
    print_part("CH", profile.ch, count_text(profile.ch_edges) + " edges");
    print_part("CCH", profile.cch, "customized for vehicles and traffic on demand");
    print_part("landmarks", profile.landmarks, count_text(profile.landmark_count) + " landmarks");
    fmt::print("  {}\n", timing_text(profile));
    const auto& [from, to] = profile.example_trip;
    fmt::print("  example trip {:.6f},{:.6f} {:.6f},{:.6f}\n", from.lon, from.lat, to.lon, to.lat);
  }
  if (info.format_version == 1) fmt::print("A rebuild would add: {}\n", fmt::join(kNewInFormat2, "; "));
}

}  // namespace

void run_info(const std::string& dataset, bool as_json) {
  (as_json ? print_info_json : print_info_text)(describe(dataset));
}

void run_verify(const std::string& dataset) {
  const Verification verification = verify(dataset);
  fmt::print("{} is sound: {} checked, and {} sampled routes agree with Dijkstra\n", printable(dataset),
             bytes_text(verification.bytes), count_text(verification.routes));
}

}  // namespace waymark::cli
