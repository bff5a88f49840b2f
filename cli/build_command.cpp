#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>

#include <cstdlib>
#include <span>

#include "cli/commands.h"
#include "cli/progress_display.h"
#include "cli/text.h"
#include "engine/base/utf8.h"

namespace waymark::cli {
namespace {

// libosmium takes these from the environment alone, which only a program may change, not a library.
void tune_osmium() {
  setenv("OSMIUM_CLEAN_PAGE_CACHE_AFTER_READ", "no", 0);  // The map is read twice.
  setenv("OSMIUM_MAX_OSMDATA_QUEUE_SIZE", "4", 0);        // Its default holds twenty decoded blocks.
}

BuildReport build_with_progress(BuildOptions options) {
  ProgressDisplay display;
  options.on_progress = [&](const BuildProgress& progress) { display.show(progress); };
  return build(options);
}

void print_skipped(const BuildReport& report, const std::string& profile, bool with_ids) {
  std::map<std::string, std::vector<std::int64_t>> ids_by_reason;
  for (const SkippedRestriction& skipped : report.skipped_restrictions) {
    if (skipped.profile == profile) ids_by_reason[skipped.reason].push_back(skipped.relation_id);
  }
  for (const auto& [reason, ids] : ids_by_reason) {
    fmt::print("    {:>7}  {}\n", count_text(ids.size()), reason);
    if (!with_ids) continue;
    for (const std::int64_t id : ids) fmt::print("             relation {}\n", id);
  }
}

void print_unread(std::span<const UnreadTag> tags, bool all) {
  constexpr std::size_t kMostFrequent = 10;
  if (tags.empty()) return;
  const std::size_t shown = all ? tags.size() : std::min(tags.size(), kMostFrequent);
  fmt::print("  tags not understood: {}{}\n", count_text(tags.size()),
             shown < tags.size() ? " (--list-skipped names all)" : "");
  for (const UnreadTag& tag : tags.first(shown))
    fmt::print("    {:>7}  {}={}  ({})\n", count_text(tag.count), printable(tag.key), printable(tag.value),
               fmt::join(tag.examples, ", "));
}

void print_summary(const BuildArguments& arguments, const BuildReport& report, double seconds) {
  fmt::print("Built {} from {} ways and {} nodes\n", printable(arguments.options.output.string()),
             count_text(report.ways), count_text(report.nodes));
  std::uint64_t bytes = 0;
  for (const ProfileInfo& profile : report.dataset.profiles) {
    bytes += profile.graph.bytes + profile.ch.bytes + profile.cch.bytes + profile.landmarks.bytes;
    fmt::print("  {}: {} segments, {} vertices, {} edges, {} CH edges, {} landmarks\n", profile.name,
               count_text(profile.segments), count_text(profile.vertices), count_text(profile.edges),
               count_text(profile.ch_edges), profile.landmark_count);
    fmt::print("  {}: {} turn restrictions applied, {} skipped{}\n", profile.name, count_text(profile.restrictions),
               count_text(profile.skipped_restrictions),
               profile.skipped_restrictions > 0 && !arguments.list_skipped ? " (--list-skipped names them)" : "");
    print_skipped(report, profile.name, arguments.list_skipped);
    fmt::print("  {}: {}\n", profile.name, timing_text(profile));
  }
  print_unread(report.unread_tags, arguments.list_skipped);
  for (const StageTime& stage : report.stages) fmt::print("  {:<20} {:>9}\n", stage.stage, elapsed_text(stage.seconds));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("  {:<20} {:>9}, peak memory {}, on disk {}\n", "total", elapsed_text(seconds),
             bytes_text(static_cast<std::uint64_t>(usage.ru_maxrss) * 1024), bytes_text(bytes));
}

}  // namespace

void run_build(const BuildArguments& arguments) {
  tune_osmium();
  const Stopwatch stopwatch;
  const BuildReport report = build_with_progress(arguments.options);
  for (const std::string& warning : report.warnings) fmt::print(stderr, "waymark: warning: {}\n", printable(warning));
  print_summary(arguments, report, stopwatch.seconds());
}

}  // namespace waymark::cli
