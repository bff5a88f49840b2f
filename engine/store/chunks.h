#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "engine/base/stored.h"
#include "engine/store/database.h"
#include "engine/store/manifest.h"

namespace waymark {

// Each array lies in the database as a row of chunks. All of these throw DatabaseError.
//
// Chunk C of array N has the key array/NNNNNNNN/CCCCCCCC, in hexadecimal. Chunks are 128 KiB, but for the last. Each
// has 64 bytes of padding around it, so that it begins on a cache line of the file, and the first byte tells how many
// come before it. The array's 64-bit checksum follows. That is XXH3-64 of each chunk in turn, seeded with the result
// for the chunk before, and with 0 at first. Each chunk is a block of RocksDB's own, so a mapping can check one at a
// time.

// Fills in the record, but for its number.
void write_chunks(DatabaseWriter& database, ArrayRecord& record, std::span<const std::byte> bytes);

// Hands over each chunk, and then tells whether they have the record's size and checksum.
bool read_chunks(const DatabaseReader& database, const ArrayRecord& record, std::uint32_t format,
                 const std::function<void(std::size_t offset, std::string_view chunk)>& on_chunk);

// For format 2. The mapping passes the cause of any damage to `report`, which must throw.
std::shared_ptr<const Mapping> map_chunks(std::shared_ptr<const MappedDatabase> database, const ArrayRecord& record,
                                          std::function<void(std::string_view cause)> report);

// Each part's hash is seeded with the one before.
std::uint64_t extend_checksum(std::uint64_t checksum, std::string_view part);

}  // namespace waymark
