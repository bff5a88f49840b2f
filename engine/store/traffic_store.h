#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "engine/store/database.h"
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

  explicit TrafficStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Empty if there is no store. Needs no lock. Throws kBadDataset.
  Content read();

  // Makes the store if need be, and locks it against other writers. Tells whether it had been unlocked. Throws kIo.
  bool lock();

  // Needs the lock, and loses it if it throws kIo. The changes are on disk when it returns.
  void write(std::uint64_t version, std::span<const Change> changes);

 private:
  Content read_once();

  std::filesystem::path folder_;
  std::unique_ptr<DatabaseEditor> editor_;
  std::map<std::string, std::size_t> logged_rows_;  // By profile, with those that are overruled.
};

}  // namespace waymark
