#include "engine/store/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <random>

#include "engine/store/layout.h"
#include "waymark/error.h"

namespace waymark {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMarkerName = "WAYMARK";
constexpr std::string_view kMarkerText = "waymark dataset, format ";

[[noreturn]] void fail(const fs::path& path, std::string_view action, int error_number = errno) {
  throw Error(ErrorCode::kIo,
              fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(error_number)));
}

bool is_dataset_file(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  constexpr std::array<std::string_view, 7> kNames = {kMarkerName, "CURRENT",   "IDENTITY", "LOCK",
                                                      "LOG",       ".DS_Store", "Thumbs.db"};
  const bool numbered =
      name.find_first_not_of("0123456789") == name.size() - 4 && (name.ends_with(".sst") || name.ends_with(".log"));
  return entry.is_regular_file() &&
         (std::ranges::count(kNames, name) > 0 || numbered || name.starts_with("MANIFEST-") ||
          name.starts_with("OPTIONS-") || name.starts_with("LOG.old."));
}

void check_replaceable(const fs::path& target) {
  if (!fs::exists(target) || (fs::is_directory(target) && fs::is_empty(target))) return;
  std::string marker;
  std::getline(std::ifstream(target / kMarkerName), marker);
  if (!marker.starts_with(kMarkerText)) {
    throw Error(ErrorCode::kIo,
                fmt::format("{}: exists and is not a waymark dataset; it was left alone", target.string()));
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(target)) {
    if (is_dataset_file(entry)) continue;
    throw Error(ErrorCode::kIo, fmt::format("{}: holds {}, which replacing the dataset would delete; move it out first",
                                            target.string(), entry.path().filename().string()));
  }
}

// A descriptor that holds the folder's lock, or -1.
int try_lock(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
}

void remove_abandoned(const fs::path& parent, const std::string& prefix) {
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    if (!entry.path().filename().string().starts_with(prefix)) continue;
    if (const int lock = try_lock(entry.path()); lock >= 0) {
      std::error_code ignored;
      fs::remove_all(entry.path(), ignored);
      close(lock);
    }
  }
}

void flush_to_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail(path, "open it");
  const int error_number = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  if (error_number != 0) fail(path, "write it to disk", error_number);
}

}  // namespace

void check_marker(const fs::path& dataset) {
  const auto refuse = [&](std::string_view cause) {
    throw Error(ErrorCode::kBadDataset, fmt::format("{}: {}", dataset.string(), cause));
  };
  std::error_code error;
  const fs::file_status status = fs::status(dataset, error);
  if (status.type() == fs::file_type::not_found) refuse("no such dataset");
  if (error) refuse(error.message());
  if (!fs::is_directory(status)) refuse("is a file, but a dataset is a folder; `waymark build` makes one from a map");

  std::ifstream marker(dataset / kMarkerName);
  if (!marker && errno != ENOENT) refuse(std::generic_category().message(errno));
  if (!marker) refuse(fmt::format("not a waymark dataset: it has no {} file", kMarkerName));
  std::string text(kMarkerText.size(), '\0');
  std::uint32_t format = 0;
  marker.read(text.data(), static_cast<std::streamsize>(text.size())) >> format;
  if (text != kMarkerText || format == 0) refuse(fmt::format("damaged dataset: its {} file is garbled", kMarkerName));
  if (format > kFormatVersion) {
    refuse(
        fmt::format("format version {} is newer than this waymark, which reads version {}; upgrade, or build it again",
                    format, kFormatVersion));
  }
}

StagingFolder::StagingFolder(const fs::path& target) try : target_(fs::weakly_canonical(fs::absolute(target))) {
  if (!target_.has_filename()) target_ = target_.parent_path();
  check_replaceable(target_);
  const fs::path parent = target_.parent_path();
  fs::create_directories(parent);
  const std::string prefix = fmt::format(".{}.waymark-build-", target_.filename().string());
  remove_abandoned(parent, prefix);
  path_ = parent / fmt::format("{}{:08x}", prefix, std::random_device()());
  fs::create_directory(path_);
  lock_ = try_lock(path_);
} catch (const fs::filesystem_error& error) {
  fail(target, "write a dataset there", error.code().value());
}

// After a swap, the staging path holds the old dataset.
StagingFolder::~StagingFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
  if (lock_ >= 0) close(lock_);
}

void StagingFolder::commit() {
  std::ofstream marker(path_ / kMarkerName);
  if (!(marker << kMarkerText << kFormatVersion << '\n' << std::flush)) fail(target_, "write the dataset");
  flush_to_disk(path_ / kMarkerName);
  flush_to_disk(path_);

  check_replaceable(target_);
  if (std::rename(path_.c_str(), target_.c_str()) != 0) {
    if (errno != ENOTEMPTY && errno != EEXIST) fail(target_, "put the dataset there");
    if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) != 0) {
      fail(target_, "swap folders on this file system (build under a new name)");
    }
  }
  flush_to_disk(target_.parent_path());
}

}  // namespace waymark
