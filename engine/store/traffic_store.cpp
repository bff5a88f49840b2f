#include "engine/store/traffic_store.h"

#include <fmt/core.h>

#include <cstring>
#include <thread>

#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::string_view kTrafficFormat = "waymark traffic, format 1";
constexpr std::string_view kRowsPrefix = "rows/";
constexpr std::string_view kUpdatedPrefix = "updated/";

// A profile's log is written afresh once it holds twice the rows in force, and this many more.
constexpr std::size_t kSpareRows = 10'000;

// A writer may remove a file between our seeing and our opening it.
constexpr int kReadAttempts = 4;

static_assert(sizeof(SpeedRow) == 32 && std::has_unique_object_representations_v<SpeedRow>);

void append_stored_rows(std::string_view bytes, SpeedRows& rows) {
  if (bytes.size() % sizeof(SpeedRow) != 0) throw DatabaseError("a record is cut short");
  const std::size_t start = rows.size();
  rows.resize(start + bytes.size() / sizeof(SpeedRow));
  if (!bytes.empty()) std::memcpy(&rows[start], bytes.data(), bytes.size());
}

}  // namespace

TrafficStore::Content TrafficStore::read() {
  std::error_code error;
  // RocksDB writes this file last when it makes a database.
  if (!std::filesystem::exists(folder_ / "CURRENT", error) && !error) return {};
  for (int attempt = 1;; ++attempt) {
    try {
      return read_once();
    } catch (const DatabaseError& failure) {
      if (attempt < kReadAttempts) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10 * attempt));
        continue;
      }
      throw Error(ErrorCode::kBadDataset,
                  fmt::format("{}: cannot read the live traffic: {}. Remove that folder to start without.",
                              folder_.string(), failure.what()));
    }
  }
}

TrafficStore::Content TrafficStore::read_once() {
  Content content;
  bool is_ours = false;
  // "format" sorts before all our other keys.
  DatabaseReader(folder_).scan("", [&](std::string_view key, std::string_view value) {
    if (!std::exchange(is_ours, true) && (key != "format" || value != kTrafficFormat)) {
      throw Error(ErrorCode::kBadDataset,
                  fmt::format("{}: holds no live traffic in a format that this release reads", folder_.string()));
    }
    if (key == "version") content.version = std::stoull(std::string(value));
    if (key.starts_with(kUpdatedPrefix))
      content.profiles[std::string(key.substr(kUpdatedPrefix.size()))].updated = std::stoll(std::string(value));
    if (key.starts_with(kRowsPrefix))
      append_stored_rows(value,
                         content.profiles[std::string(key.substr(0, key.rfind('/')).substr(kRowsPrefix.size()))].rows);
  });
  for (auto& [name, profile] : content.profiles) {
    logged_rows_[name] = profile.rows.size();
    profile.rows = latest_rows(std::move(profile.rows));
  }
  return content;
}

bool TrafficStore::lock() {
  if (editor_) return false;
  try {
    editor_ = std::make_unique<DatabaseEditor>(folder_);
  } catch (const DatabaseError& error) {
    const bool is_taken = std::string_view(error.what()).find("lock") != std::string_view::npos;
    throw Error(
        ErrorCode::kIo,
        fmt::format("{}: cannot store live traffic{}: {}", folder_.string(),
                    is_taken ? ", because another router does; give each its own traffic store" : "", error.what()));
  }
  return true;
}

void TrafficStore::write(std::uint64_t version, std::span<const Change> changes) {
  DatabaseEditor::Change batch = {
      .entries = {{"format", std::string(kTrafficFormat)}, {"version", std::to_string(version)}}};
  for (const auto& [profile, updated, all, added] : changes) {
    const std::string prefix = fmt::format("{}{}/", kRowsPrefix, profile);
    std::size_t& logged = logged_rows_[profile];
    const bool appends = added != nullptr && logged + added->size() <= 2 * all->size() + kSpareRows;
    const SpeedRows& rows = appends ? *added : *all;
    if (!appends) batch.erased_prefixes.push_back(prefix);
    logged = (appends ? logged : 0) + rows.size();
    if (!rows.empty()) {
      batch.entries.emplace_back(
          fmt::format("{}{:016x}", prefix, version),
          std::string(reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(SpeedRow)));
    }
    batch.entries.emplace_back(fmt::format("{}{}", kUpdatedPrefix, profile), std::to_string(updated));
  }
  try {
    editor_->apply(batch);
  } catch (const DatabaseError& error) {
    editor_.reset();  // RocksDB refuses all writes after a failed one, until it is opened again.
    throw Error(ErrorCode::kIo, fmt::format("{}: cannot store live traffic: {}", folder_.string(), error.what()));
  }
}

}  // namespace waymark
