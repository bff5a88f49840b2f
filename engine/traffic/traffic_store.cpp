#include "engine/traffic/traffic_store.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/store/database.h"
#include "engine/store/receipt.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::string_view kRowsPrefix = "rows/";

// The items have a log like a profile's, under a name that none can have.
constexpr const char* kItemsLog = ".items";

// The receipt before the last batch. A reader that a writer has overtaken goes by this one.
constexpr std::string_view kPreviousReceiptKey = "previous";

// A profile's log is written afresh once it holds twice the rows in force, and this many more.
constexpr std::size_t kSpareRows = 10'000;

// Likewise for the items.
constexpr std::size_t kSpareItemBytes = 1'000'000;

// A writer may remove a file between our seeing and our opening it, or be mending the log after a crash.
constexpr int kReadAttempts = 20;

// A record is this and its rows, or this and a JSON object of items.
struct RecordHead {
  UnixMs updated;
  std::uint64_t replaces;  // 1 if the profile's earlier records no longer count.
};

static_assert(sizeof(RecordHead) == 16 && sizeof(SpeedRow) == 32 && std::has_unique_object_representations_v<SpeedRow>);

std::string record_key(std::string_view profile, std::uint64_t version) {
  return fmt::format("{}{}/{:016x}", kRowsPrefix, profile, version);
}

using Items = std::map<std::string, std::string>;

std::string encode_record(const RecordHead& head, std::string_view body) {
  return std::string(reinterpret_cast<const char*>(&head), sizeof(head)).append(body);
}

std::string encode_record(const RecordHead& head, const SpeedRows& rows) {
  return encode_record(head,
                       std::string_view(reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(SpeedRow)));
}

RecordHead head_of(std::string_view record) {
  if (record.size() < sizeof(RecordHead)) throw DatabaseError("a record is cut short");
  RecordHead head{};
  std::memcpy(&head, record.data(), sizeof(head));
  return head;
}

void apply_record(std::string_view record, TrafficStore::Profile& profile) {
  if (record.size() % sizeof(SpeedRow) != sizeof(RecordHead)) throw DatabaseError("a record is cut short");
  const RecordHead head = head_of(record);
  profile.updated = head.updated;
  const std::size_t start = head.replaces != 0 ? 0 : profile.rows.size();
  record.remove_prefix(sizeof(head));
  profile.rows.resize(start + record.size() / sizeof(SpeedRow));
  if (!record.empty()) std::memcpy(&profile.rows[start], record.data(), record.size());
}

void apply_record(std::string_view record, Items& items) {
  if (head_of(record).replaces != 0) items.clear();
  const auto changes = nlohmann::json::parse(record.substr(sizeof(RecordHead)), nullptr, false);
  if (!changes.is_object()) throw DatabaseError("a record is garbled");
  for (const auto& [key, value] : changes.items()) {
    items.erase(key);
    if (value.is_string()) items.emplace(key, value.get<std::string>());
  }
}

// Changes `items` too. Their log has `log_bytes` so far.
std::string record_changes(const TrafficStore::ItemChanges& changes, Items& items, std::size_t log_bytes) {
  const std::string& cleared = changes.cleared_prefix;
  if (!cleared.empty()) std::erase_if(items, [&](const auto& item) { return item.first.starts_with(cleared); });
  nlohmann::json changed = nlohmann::json::object();
  for (const auto& [key, value] : changes.changed) {
    items.erase(key);
    if (value) items.emplace(key, *value);
    if (cleared.empty()) changed[key] = value ? nlohmann::json(*value) : nlohmann::json();
  }
  std::size_t bytes = 0;
  for (const auto& [key, value] : items) bytes += key.size() + value.size();
  const bool appends = cleared.empty() && log_bytes <= 2 * bytes + kSpareItemBytes;
  return encode_record({0, appends ? 0U : 1U}, appends ? changed.dump() : nlohmann::json(items).dump());
}

}  // namespace

// Which records the database holds.
struct TrafficStore::Ledger {
  struct Log {
    std::vector<std::uint64_t> versions;
    std::size_t rows = 0;  // With those that are overruled. An empty record counts as one.
    std::uint64_t checksum = 0;
  };

  void enter(const std::string& profile, std::uint64_t version, std::string_view record) {
    Log& log = logs[profile];
    if (head_of(record).replaces != 0) {
      for (const std::uint64_t replaced : std::exchange(log, {}).versions)
        void_keys.push_back(record_key(profile, replaced));
    }
    log.versions.push_back(version);
    log.rows += std::max<std::size_t>(1, record.size() / sizeof(SpeedRow));
    log.checksum = XXH3_64bits_withSeed(record.data(), record.size(), log.checksum);
  }

  std::uint64_t checksum() const {
    std::uint64_t all = 0;
    for (const auto& [profile, log] : logs)
      all = XXH3_64bits_withSeed(profile.data(), profile.size(), all ^ log.checksum);
    return all;
  }

  Receipt receipt;
  Items items;
  std::map<std::string, Log> logs;     // By profile.
  std::vector<std::string> void_keys;  // Replaced, or never acknowledged. The next batch erases them.
};

struct TrafficStore::Writer {
  Writer(OpenFolder folder, Ledger records)
      : locked_folder(std::move(folder)), ledger(std::move(records)), database(locked_folder.path()) {}

  OpenFolder locked_folder;
  Ledger ledger;
  DatabaseEditor database;
};

TrafficStore::TrafficStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

TrafficStore::~TrafficStore() = default;

TrafficStore::Content TrafficStore::read() const {
  auto [content, ledger] = load(false);
  content.items = std::move(ledger.items);
  content.reached = read_reached_version(folder_);
  for (auto& [name, profile] : content.profiles) profile.rows = latest_rows(std::move(profile.rows));
  return std::move(content);
}

// Without a writer, the shared lock keeps one from starting. Only then may the log end in what a crash left, which
// the reader for beside a writer cannot pass over.
std::pair<TrafficStore::Content, TrafficStore::Ledger> TrafficStore::load(bool has_lock) const {
  for (int attempt = 1;; ++attempt) {
    bool has_writer = false;
    try {
      std::optional<OpenFolder> shared;
      if (std::error_code ignored; !has_lock && is_directory(folder_, ignored))
        has_writer = !shared.emplace(folder_).try_lock_shared();
      return load_once(has_writer);
    } catch (const Error&) {
      throw;
    } catch (const std::runtime_error& failure) {
      if (!has_writer || attempt == kReadAttempts) {
        throw Error(ErrorCode::kBadDataset,
                    fmt::format("{}: cannot read the live traffic: {}. If that store is damaged, remove it and send "
                                "the traffic and the events again.",
                                folder_.string(), failure.what()));
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(5 * attempt));
    }
  }
}

std::pair<TrafficStore::Content, TrafficStore::Ledger> TrafficStore::load_once(bool has_writer) const {
  Content content;
  Ledger ledger = {.receipt = read_receipt(folder_).value_or(Receipt())};
  if (ledger.receipt.version == 0 && !is_database(folder_)) return {};

  const DatabaseReader database(folder_,
                                has_writer ? DatabaseReader::Writer::kMayBeAtWork : DatabaseReader::Writer::kNone);
  database.scan(kPreviousReceiptKey, [&](std::string_view /*key*/, std::string_view text) {
    if (const Receipt previous = decode_receipt(text); previous.version > ledger.receipt.version)
      ledger.receipt = previous;
  });
  content.version = ledger.receipt.version;
  database.scan(kRowsPrefix, [&](std::string_view key, std::string_view record) {
    const std::size_t slash = key.rfind('/');
    const std::string profile(key.substr(kRowsPrefix.size(), slash - kRowsPrefix.size()));
    const std::uint64_t version = std::strtoull(std::string(key.substr(slash + 1)).c_str(), nullptr, 16);
    if (version > content.version) {
      ledger.void_keys.emplace_back(key);
    } else {
      ledger.enter(profile, version, record);
      profile == kItemsLog ? apply_record(record, ledger.items) : apply_record(record, content.profiles[profile]);
    }
  });
  if (ledger.checksum() != ledger.receipt.checksum)
    throw DatabaseError(fmt::format("some of the updates up to version {} are lost", content.version));
  return {std::move(content), std::move(ledger)};
}

bool TrafficStore::lock() {
  if (writer_) return false;
  try {
    std::filesystem::create_directory(folder_);
    OpenFolder folder(folder_);
    if (!folder.try_lock()) refuse_writing(", because another router does; give each its own traffic store");
    // Opening a damaged database for writing would delete the files that it has lost track of.
    Ledger ledger = load(true).second;
    if (!read_receipt(folder_)) create_receipt(folder);
    writer_ = std::make_unique<Writer>(std::move(folder), std::move(ledger));
  } catch (const std::system_error& error) {
    refuse_writing(": " + error.code().message());
  } catch (const DatabaseError& error) {
    refuse_writing(fmt::format(": {}", error.what()));
  }
  return true;
}

void TrafficStore::write(std::uint64_t version, std::span<const Change> changes, const ItemChanges& items) {
  // If anything throws, the ledger is ahead of the store. It goes with the lock, and the next `lock` reads it afresh.
  std::unique_ptr<Writer> writer = std::move(writer_);
  Ledger& ledger = writer->ledger;
  // A batch takes nothing away from what the last receipt covers, so it does no harm if it never gets its own.
  DatabaseEditor::Change batch = {.erased_keys = std::exchange(ledger.void_keys, {}),
                                  .entries = {{std::string(kPreviousReceiptKey), encode(ledger.receipt)}}};
  for (const auto& [profile, updated, all, added] : changes) {
    const bool appends = added != nullptr && ledger.logs[profile].rows + added->size() <= 2 * all->size() + kSpareRows;
    batch.entries.emplace_back(record_key(profile, version),
                               encode_record({updated, appends ? 0U : 1U}, appends ? *added : all->all()));
    ledger.enter(profile, version, batch.entries.back().second);
  }
  if (!items.changed.empty() || !items.cleared_prefix.empty()) {
    batch.entries.emplace_back(record_key(kItemsLog, version),
                               record_changes(items, ledger.items, ledger.logs[kItemsLog].rows * sizeof(SpeedRow)));
    ledger.enter(kItemsLog, version, batch.entries.back().second);
  }
  const Receipt receipt = {version, ledger.checksum()};
  try {
    writer->database.apply(batch);
    replace_receipt(writer->locked_folder, ledger.receipt, receipt);
  } catch (const std::runtime_error& error) {
    refuse_writing(fmt::format(": {}", error.what()));
  }
  ledger.receipt = receipt;
  writer_ = std::move(writer);
}

void TrafficStore::note_reached(std::uint64_t version) const { note_reached_version(folder_, version); }

void TrafficStore::refuse_writing(std::string_view cause) const {
  throw Error(ErrorCode::kIo, fmt::format("{}: cannot store live traffic{}", folder_.string(), cause));
}

}  // namespace waymark
