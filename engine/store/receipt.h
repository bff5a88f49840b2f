#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/store/folder.h"

namespace waymark {

inline constexpr std::uint32_t kTrafficFormatVersion = 2;

// Names the last traffic update that was acknowledged. It has a file of its own, because RocksDB cannot tell a log
// that has lost records from one whose last write a crash cut short, nor take back a write that it failed to flush.
struct Receipt {
  std::uint64_t version = 0;
  std::uint64_t checksum = 0;  // Of the records in force.
  std::uint32_t format = kTrafficFormatVersion;
};

std::string encode(const Receipt& receipt);

// Throws DatabaseError if `text` is no receipt.
Receipt decode_receipt(std::string_view text);

// Nothing if the store's file is missing or empty. Throws DatabaseError, or kBadDataset if its format is newer.
std::optional<Receipt> read_receipt(const std::filesystem::path& store);

// Makes the file, and flushes it and the folders that lead to it. Throws std::system_error.
void create_receipt(const OpenFolder& store);

// Writes in place, which needs no room, and flushes. Throws std::system_error, after putting `before` back if it can.
void replace_receipt(const OpenFolder& store, const Receipt& before, const Receipt& after);

// The highest version that was in force without being stored, as after an expiry. 0 if that is not known.
std::uint64_t read_reached_version(const std::filesystem::path& store);

// Does nothing if it cannot write, or if a higher one is noted. Needs no lock.
void note_reached_version(const std::filesystem::path& store, std::uint64_t version);

}  // namespace waymark
