#include "engine/traffic/traffic_file.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/base/csv.h"
#include "engine/base/encoding.h"
#include "engine/base/text_file.h"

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

std::string apply_traffic_file(const Router& router, const std::filesystem::path& file,
                               const std::vector<std::string>& profiles, std::size_t most_mib,
                               std::string_view encoding) {
  const TrafficUpdate update = {profiles, read_speeds(file, most_mib, encoding)};
  const TrafficReport report = router.update_traffic(update);
  std::string summary = fmt::format("{}: {} of {} rows applied", file.string(), report.applied, update.speeds.size());
  if (!report.unmatched.empty())
    summary +=
        fmt::format("; the first that names no road is in line {}", update.speeds[report.unmatched.front()].line);
  return summary;
}

TrafficFileWatcher::TrafficFileWatcher(Router router, std::filesystem::path file, std::vector<std::string> profiles,
                                       std::size_t most_mib, Report report, bool is_only_source, std::string encoding)
    : router_(std::move(router)),
      file_(std::move(file)),
      profiles_(std::move(profiles)),
      most_mib_(most_mib),
      encoding_(std::move(encoding)),
      report_(std::move(report)) {
  check_encoding(encoding_);
  const Stamp stamp = look();
  std::vector<std::string> behind = profiles_;
  if (behind.empty()) {
    for (const ProfileInfo& profile : router_.info().profiles) behind.push_back(profile.name);
  }
  std::erase_if(behind, [&](const std::string& profile) {
    return stamp.changed <=
           router_.traffic(profile).updated.value_or(std::chrono::system_clock::time_point()).time_since_epoch();
  });
  if (is_only_source) {
    report_(apply_traffic_file(router_, file_, profiles_, most_mib_, encoding_), false);
    handled_ = stamp;
  } else if (!behind.empty()) {
    apply(stamp, behind);
  } else {
    handled_ = stamp;
    report_(fmt::format("{}: {}; watching it", file_.string(),
                        stamp == Stamp() ? "not there yet" : "older than the stored traffic"),
            false);
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

TrafficFileWatcher::Stamp TrafficFileWatcher::look() const {
  struct stat status {};
  if (stat(file_.c_str(), &status) != 0) return {};
  return {status.st_ino, status.st_size,
          std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec)};
}

void TrafficFileWatcher::apply(const Stamp& stamp, const std::vector<std::string>& profiles) {
  try {
    report_(apply_traffic_file(router_, file_, profiles, most_mib_, encoding_), false);
    handled_ = stamp;
    last_complaint_.clear();
  } catch (const std::exception& failure) {
    // A bad file stays bad until it changes. Anything else, such as a full disk, may pass.
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error != nullptr && error->code() != ErrorCode::kIo) handled_ = stamp;
    if (std::exchange(last_complaint_, failure.what()) != failure.what())
      report_(last_complaint_ + "; the traffic is unchanged", true);
  }
}

void TrafficFileWatcher::watch(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never_notified;
  for (Stamp before; !never_notified.wait_for(lock, stop, kPollInterval, [&] { return stop.stop_requested(); });) {
    const Stamp stamp = look();
    if (std::exchange(before, stamp) == stamp && stamp != handled_ && stamp != Stamp()) apply(stamp, profiles_);
  }
}

}  // namespace waymark
