#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "engine/traffic/row_table.h"

namespace waymark {

// Keeps live speeds, and texts such as events, through crashes and new maps. docs/dataset-format.md describes it. For
// one thread at a time.
class TrafficStore {
 public:
  struct Profile {
    UnixMs updated = 0;
    SpeedRows rows;  // Some may have expired.
  };

  struct Content {
    std::uint64_t version = 0;
    std::map<std::string, Profile> profiles;
    std::map<std::string, std::string> items;
    std::uint64_t reached = 0;  // As last noted.
  };

  struct Change {
    std::string profile;
    UnixMs updated;
    const RowTable* all;     // Afterwards.
    const SpeedRows* added;  // Null if they replace all.
  };

  struct ItemChanges {
    std::string cleared_prefix;  // If not empty, the items whose keys start with it are erased first.
    std::map<std::string, std::optional<std::string>> changed;  // Nothing erases.
  };

  explicit TrafficStore(std::filesystem::path folder);
  ~TrafficStore();
  TrafficStore(const TrafficStore&) = delete;
  TrafficStore& operator=(const TrafficStore&) = delete;

  // All that was acknowledged, or else it throws kBadDataset. Empty if there is no store. Needs no lock.
  Content read() const;

  // Makes the store if need be, and locks it against other writers. Tells whether it had been unlocked.
  // Throws kIo, or kBadDataset as `read` does.
  bool lock();

  // Needs the lock, and a version above the stored one. The changes are on disk when it returns.
  // If it throws kIo, they do not count, and the lock is lost.
  void write(std::uint64_t version, std::span<const Change> changes, const ItemChanges& items = {});

  // Tells later readers of a version that is not written, if the folder is there and takes it. Needs no lock.
  void note_reached(std::uint64_t version) const;

 private:
  struct Ledger;
  struct Writer;

  // The content's rows are in the order of their arrival.
  std::pair<Content, Ledger> load(bool has_lock) const;
  std::pair<Content, Ledger> load_once(bool has_writer) const;

  [[noreturn]] void refuse_writing(std::string_view cause) const;

  std::filesystem::path folder_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace waymark
