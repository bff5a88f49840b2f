#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "engine/traffic/speed_rows.h"

namespace waymark {

// Keeps live speeds through crashes and new maps. docs/dataset-format.md describes it. For one thread at a time.
class TrafficStore {
 public:
  struct Profile {
    UnixMs updated = 0;
    SpeedRows rows;  // Some may have expired.
  };

  struct Content {
    std::uint64_t version = 0;
    std::map<std::string, Profile> profiles;
  };

  struct Change {
    std::string profile;
    UnixMs updated;
    const SpeedRows* all;    // Afterwards.
    const SpeedRows* added;  // Null if they replace all.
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
  void write(std::uint64_t version, std::span<const Change> changes);

 private:
  struct Ledger;
  struct Writer;

  // The content's rows are in the order of their arrival.
  std::pair<Content, Ledger> load() const;
  std::pair<Content, Ledger> load_once() const;

  [[noreturn]] void refuse_writing(std::string_view cause) const;

  std::filesystem::path folder_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace waymark
