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

// Keeps live speeds, and texts such as events, through crashes and new maps. For one thread at a time.
//
// In format 2, the file ACKNOWLEDGED has the line "waymark traffic, format 2", and one of three numbers in 16
// hexadecimal digits: the last update that counts, a checksum of the records in force, and XXH3-64 of the text so far.
// REACHED has the same form, and the version that expiries have led to. An update is one synchronous batch with these
// keys:
//
//   rows/PROFILE/VERSION  Its time in Unix milliseconds, and 1 if it replaces the profile's earlier records, in 64 bits
//                         each. Then its SpeedRows, byte for byte. Later rows overrule earlier ones.
//   rows/.items/VERSION   The same two numbers, and a JSON object of changed texts, with null to erase. `event/ID` is a
//                         GeoJSON feature, and `file/NAME` the inode, size and time of a watched file. Not in format 1.
//   previous              The text of ACKNOWLEDGED before the batch. A reader takes it if it is newer than the file's.
//
// A profile's checksum is XXH3-64 of each record in force, each seeded with the one before. The store's is that of each
// profile's name in byte order, seeded with the result so far XOR that profile's checksum.
//
// The writer locks the folder. A reader shares that lock if it is free, and else opens a secondary instance.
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
