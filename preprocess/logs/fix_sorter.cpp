#include "preprocess/logs/fix_sorter.h"

#include <unistd.h>
#include <algorithm>
#include <filesystem>
#include <queue>

#include "waymark/error.h"

namespace waymark {
namespace {

auto order_of(const LoggedFix& fix) { return std::tuple(fix.vehicle, fix.time, fix.place.lon, fix.place.lat); }

Error spool_error() {
  return {ErrorCode::kIo, "cannot sort the logs in a temporary file; set TMPDIR to a folder with room: " +
                              std::generic_category().message(errno)};
}

// Unlike `tmpfile`, it obeys TMPDIR.
std::FILE* nameless_file() {
  std::string name = (std::filesystem::temp_directory_path() / "waymark-XXXXXX").string();
  const int descriptor = mkstemp(name.data());
  std::FILE* const file = descriptor >= 0 && unlink(name.c_str()) == 0 ? fdopen(descriptor, "w+b") : nullptr;
  if (file == nullptr) throw spool_error();
  return file;
}

}  // namespace

void FixSorter::add(const LoggedFix& fix) {
  if (fixes_.size() == most_in_memory_) spill();
  fixes_.push_back(fix);
}

void FixSorter::spill() {
  if (!file_) file_.reset(nameless_file());
  std::ranges::sort(fixes_, {}, order_of);
  if (std::fwrite(fixes_.data(), sizeof(LoggedFix), fixes_.size(), file_.get()) != fixes_.size()) throw spool_error();
  const std::size_t start = runs_.empty() ? 0 : runs_.back().end;
  runs_.push_back({start, start + fixes_.size()});
  fixes_.clear();
}

bool FixSorter::refill(Run& run) const {
  run.ahead.resize(std::min(run.end - run.position, most_in_memory_ / runs_.size() + 1));
  if (fseeko(file_.get(), static_cast<off_t>(run.position * sizeof(LoggedFix)), SEEK_SET) != 0 ||
      std::fread(run.ahead.data(), sizeof(LoggedFix), run.ahead.size(), file_.get()) != run.ahead.size())
    throw spool_error();
  run.position += run.ahead.size();
  std::ranges::reverse(run.ahead);
  return !run.ahead.empty();
}

void FixSorter::drain(const std::function<void(const LoggedFix&)>& visit) && {
  if (runs_.empty()) {
    std::ranges::sort(fixes_, {}, order_of);
    std::ranges::for_each(fixes_, std::cref(visit));
    return;
  }
  spill();
  fixes_.shrink_to_fit();
  const auto is_later = [](const Run* one, const Run* other) {
    return order_of(one->ahead.back()) > order_of(other->ahead.back());
  };
  std::priority_queue<Run*, std::vector<Run*>, decltype(is_later)> queue;
  for (Run& run : runs_) {
    if (refill(run)) queue.push(&run);
  }
  while (!queue.empty()) {
    Run& run = *queue.top();
    queue.pop();
    visit(run.ahead.back());
    run.ahead.pop_back();
    if (!run.ahead.empty() || refill(run)) queue.push(&run);
  }
}

}  // namespace waymark
