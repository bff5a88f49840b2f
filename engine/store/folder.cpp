#include "engine/store/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <optional>
#include <random>
#include <utility>

#include "engine/store/database.h"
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
  constexpr std::array<std::string_view, 6> kNames = {kMarkerName, "IDENTITY", "LOCK", "LOG", ".DS_Store", "Thumbs.db"};
  return entry.is_regular_file() && (is_database_file(name) || std::ranges::count(kNames, name) > 0 ||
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

fs::path real_place(const fs::path& target) {
  const fs::path place = fs::weakly_canonical(fs::absolute(target));
  return place.has_filename() ? place : place.parent_path();
}

// Nothing if another has the folder, or it is gone.
std::optional<OpenFolder> claim(const fs::path& path) {
  try {
    if (OpenFolder folder(path); folder.try_lock() && !folder.has_moved()) return folder;
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
  }
  return std::nullopt;
}

void remove_abandoned(const fs::path& parent, const std::string& prefix) {
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    if (!entry.path().filename().string().starts_with(prefix) || entry.is_symlink()) continue;
    try {
      if (const auto abandoned = claim(entry.path())) fs::remove_all(abandoned->path());
    } catch (const std::system_error&) {
      // Another user's, most likely. It is not in our way.
    }
  }
}

OpenFolder make_staging_folder(const fs::path& target) {
  check_replaceable(target);
  const fs::path parent = target.parent_path();
  fs::create_directories(parent);
  const std::string prefix = fmt::format(".{}.waymark-build-", target.filename().string());
  remove_abandoned(parent, prefix);
  // Until the new folder is locked, another build may take it for abandoned.
  for (;;) {
    const fs::path path = parent / fmt::format("{}{:08x}", prefix, std::random_device()());
    if (!fs::create_directory(path)) continue;
    if (std::optional<OpenFolder> folder = claim(path)) return std::move(*folder);
  }
}

bool try_flock(int descriptor, int kind) {
  if (flock(descriptor, kind | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) throw std::system_error(errno, std::generic_category());
  return false;
}

}  // namespace

void flush_to_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error_number = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
  if (descriptor >= 0) close(descriptor);
  if (error_number != 0) throw std::system_error(error_number, std::generic_category());
}

OpenFolder::OpenFolder(fs::path path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
}

OpenFolder::OpenFolder(OpenFolder&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

OpenFolder::~OpenFolder() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool OpenFolder::try_lock() const {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (!try_flock(descriptor_, LOCK_EX)) {
    if (!try_lock_shared() || std::chrono::steady_clock::now() > deadline) return false;
    flock(descriptor_, LOCK_UN);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

bool OpenFolder::try_lock_shared() const { return try_flock(descriptor_, LOCK_SH); }

bool OpenFolder::has_moved() const {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor_, &held) != 0 || stat(path_.c_str(), &named) != 0 || held.st_dev != named.st_dev ||
         held.st_ino != named.st_ino;
}

void check_marker(const fs::path& dataset) {
  const auto refuse = [&](std::string_view cause) {
    throw Error(ErrorCode::kBadDataset, fmt::format("{}: {}", dataset.string(), cause));
  };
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

StagingFolder::StagingFolder(const fs::path& target) try
    : target_(real_place(target)), folder_(make_staging_folder(target_)) {
} catch (const std::system_error& error) {
  fail(target, "write a dataset there", error.code().value());
}

// After a swap, the staging path holds the old dataset.
StagingFolder::~StagingFolder() {
  std::error_code ignored;
  fs::remove_all(path(), ignored);
}

void StagingFolder::commit() try {
  std::ofstream marker(path() / kMarkerName);
  if (!(marker << kMarkerText << kFormatVersion << '\n' << std::flush)) fail(target_, "write the dataset");
  flush_to_disk(path() / kMarkerName);
  flush_to_disk(path());

  check_replaceable(target_);
  if (std::rename(path().c_str(), target_.c_str()) != 0) {
    if (errno != ENOTEMPTY && errno != EEXIST) fail(target_, "put the dataset there");
    if (renameat2(AT_FDCWD, path().c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) != 0) {
      fail(target_, "swap folders on this file system (build under a new name)");
    }
  }
  flush_to_disk(target_.parent_path());
} catch (const std::system_error& error) {
  fail(target_, "write the dataset", error.code().value());
}

}  // namespace waymark
