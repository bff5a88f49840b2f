#include "engine/services/watched_file.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/base/csv.h"
#include "engine/base/encoding.h"
#include "engine/base/text_file.h"
#include "engine/events/event_json.h"
#include "engine/services/front_ends.h"

namespace waymark {
namespace {

constexpr std::chrono::milliseconds kPollInterval{250};

std::vector<LiveSpeed> read_speeds(const std::filesystem::path& file, std::size_t most_mib, std::string_view encoding) {
  const std::string bytes = read_file(file, most_mib);
  try {
    std::vector<LiveSpeed> speeds = parse_traffic_csv(bytes, encoding);
    // A writer that has failed, or has only just begun, leaves such a file. It must not open every closed road.
    if (speeds.empty() && !CsvReader(bytes, {.encoding = encoding}).next_row())
      throw Error(ErrorCode::kBadInput,
                  "is empty, as if half written; to mean no traffic, give it the heading from,to,speed");
    return speeds;
  } catch (const Error& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace

LiveFile traffic_file(const Router& router, const std::filesystem::path& path, const std::vector<std::string>& profiles,
                      std::size_t most_mib, const std::string& encoding) {
  check_encoding(encoding);
  return {path, [=](FileSource& source) {
            const TrafficUpdate update = {profiles, read_speeds(path, most_mib, encoding)};
            const TrafficReport report = update_from_file(router, update, source);
            std::string summary =
                fmt::format("{}: {} of {} rows applied", path.string(), report.applied, update.speeds.size());
            if (report.removed > 0) summary += fmt::format(", {} removed", report.removed);
            if (!report.unmatched.empty())
              summary += fmt::format("; the first that names no road is in line {}",
                                     update.speeds[report.unmatched.front()].line);
            return summary;
          }};
}

std::vector<Event> read_events_file(const Router& router, const std::filesystem::path& path, std::size_t most_mib,
                                    bool needs_list) {
  const std::string bytes = read_file(path, most_mib);
  try {
    if (bytes.empty()) throw Error(ErrorCode::kBadInput, "is empty, as if half written; to mean no events, write []");
    return (needs_list ? parse_event_list : parse_events)(bytes, router.info().timezone());
  } catch (const Error& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", path.string(), error.what()));
  }
}

LiveFile events_file(const Router& router, const std::filesystem::path& path, std::size_t most_mib) {
  return {path, [=](FileSource& source) {
            const EventReport report = update_from_file(
                router, {.events = read_events_file(router, path, most_mib, true), .remove_others = true}, source);
            return fmt::format("{}: {} events applied, {} removed", path.string(), report.events.size(),
                               report.removed);
          }};
}

FileWatcher::FileWatcher(LiveFile file, Report report, bool is_only_source)
    : file_(std::move(file)), report_(std::move(report)) {
  FileSource source = look();
  source.only_if_new = !is_only_source;
  if (is_only_source) {
    apply(source);
  } else if (source.stamp.empty()) {
    report_(fmt::format("{}: not there yet; watching it", file_.path.string()), false);
  } else {
    try_to_apply(source);
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

FileSource FileWatcher::look() const {
  struct stat status {};
  if (stat(file_.path.c_str(), &status) != 0) return {};
  return {fmt::format("{} {} {}.{:09}", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec),
          status.st_ctim.tv_sec * 1000 + status.st_ctim.tv_nsec / 1'000'000};
}

void FileWatcher::apply(FileSource source) {
  const std::string summary = file_.apply(source);
  handled_ = source.stamp;
  last_complaint_.clear();
  report_(source.was_passed_over ? fmt::format("{}: older than the stored traffic; watching it", file_.path.string())
                                 : summary,
          false);
  if (!source.unsaved.empty())
    report_(fmt::format("{}; {} is in force nonetheless", source.unsaved, file_.path.string()), true);
}

void FileWatcher::try_to_apply(const FileSource& source) {
  try {
    apply(source);
  } catch (const std::exception& failure) {
    // A bad file stays bad until it changes. Anything else, such as a lack of memory, may pass.
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error != nullptr && error->code() != ErrorCode::kIo) handled_ = source.stamp;
    if (std::exchange(last_complaint_, failure.what()) != failure.what())
      report_(last_complaint_ + "; the traffic is unchanged", true);
  }
}

void FileWatcher::watch(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never_notified;
  for (std::string before;
       !never_notified.wait_for(lock, stop, kPollInterval, [&] { return stop.stop_requested(); });) {
    const FileSource source = look();
    if (std::exchange(before, source.stamp) == source.stamp && source.stamp != handled_ && !source.stamp.empty())
      try_to_apply(source);
  }
}

}  // namespace waymark
