#include "engine/store/chunks.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

namespace waymark {
namespace {

// Small enough to be checked and copied while it is still in the processor's cache.
constexpr std::size_t kChunkBytes = std::size_t{128} << 10U;

// From format 2 on, a value has so many bytes more than its chunk. The first tells how many of them come before the
// chunk, which then begins on a cache line of the file.
constexpr std::size_t kPadding = 64;

// After the padding comes the array's checksum. A chunk of another dataset passes RocksDB's check, but not this one.
constexpr std::size_t kSeal = sizeof(ArrayRecord::checksum);

std::string prefix_of(const ArrayRecord& record) { return fmt::format("array/{:08x}/", record.number); }

std::string key_of(const ArrayRecord& record, std::size_t chunk) {
  return fmt::format("{}{:08x}", prefix_of(record), chunk);
}

std::string_view seal_of(const ArrayRecord& record) { return {reinterpret_cast<const char*>(&record.checksum), kSeal}; }

std::string_view chunk_in(std::string_view value, const ArrayRecord& record) {
  if (value.size() < kPadding + kSeal || static_cast<unsigned char>(value[0]) > kPadding)
    throw DatabaseError("a chunk is garbled");
  if (!value.ends_with(seal_of(record))) throw DatabaseError("a chunk belongs to another dataset");
  return value.substr(static_cast<unsigned char>(value[0]), value.size() - kPadding - kSeal);
}

// RocksDB checks each chunk when it is first asked for. What reaches across the gap between two is copied, once.
class MappedChunks final : public Mapping {
 public:
  MappedChunks(std::shared_ptr<const MappedDatabase> database, const ArrayRecord& record,
               std::function<void(std::string_view)> report)
      : database_(std::move(database)),
        record_(record),
        report_(std::move(report)),
        stride_(DatabaseWriter::bytes_of_entry(key_of(record, 0).size(), kChunkBytes + kPadding + kSeal)),
        chunks_((record.bytes + kChunkBytes - 1) / kChunkBytes) {}

  std::size_t size() const override { return record_.bytes; }

  const void* read(std::size_t offset, std::size_t bytes) const override {
    if (bytes == 0) return this;
    if (offset + bytes > record_.bytes) report_("it refers to what lies beyond an array");
    if (offset % kChunkBytes + bytes > kChunkBytes) return join(offset, bytes);
    return chunk(offset / kChunkBytes) + offset % kChunkBytes;
  }

  // The chunks follow each other in one file, at steps that are even but for the padding.
  std::size_t offset_of(const void* byte) const override {
    const auto address = reinterpret_cast<std::uintptr_t>(byte);
    const auto start_of = [&](std::size_t number) { return reinterpret_cast<std::uintptr_t>(chunk(number)); };
    const std::size_t guess = (address - start_of(0) + kPadding) / stride_;
    if (guess < chunks_.size() && address - start_of(guess) < kChunkBytes)
      return guess * kChunkBytes + (address - start_of(guess));
    const std::lock_guard lock(mutex_);
    const auto& [start, offset] = *std::prev(offsets_.upper_bound(address));
    return offset + (address - start);
  }

 private:
  const char* chunk(std::size_t number) const {
    const char* const known = chunks_[number].load(std::memory_order_acquire);
    return known != nullptr ? known : pin(number);
  }

  [[gnu::noinline]] const char* pin(std::size_t number) const {
    std::string_view bytes;
    try {
      bytes = chunk_in(database_->pin(key_of(record_, number)), record_);
    } catch (const DatabaseError& error) {
      report_(error.what());
    }
    const auto address = reinterpret_cast<std::uintptr_t>(bytes.data());
    if (bytes.size() != std::min(kChunkBytes, record_.bytes - number * kChunkBytes) || address % kPadding != 0)
      report_("a chunk does not lie where it can be mapped");
    const std::lock_guard lock(mutex_);
    offsets_[address] = number * kChunkBytes;
    chunks_[number].store(bytes.data(), std::memory_order_release);
    return bytes.data();
  }

  [[gnu::noinline]] const char* join(std::size_t offset, std::size_t bytes) const {
    std::unique_lock lock(mutex_);
    if (const auto known = joined_.find({offset, bytes}); known != joined_.end()) return known->second.data();
    lock.unlock();
    Array<char> copy(bytes);
    for (std::size_t at = offset; at < offset + bytes; at += kChunkBytes - at % kChunkBytes)
      std::memcpy(&copy[at - offset], chunk(at / kChunkBytes) + at % kChunkBytes,
                  std::min(offset + bytes - at, kChunkBytes - at % kChunkBytes));
    lock.lock();
    const char* const start = joined_.try_emplace({offset, bytes}, std::move(copy)).first->second.data();
    offsets_[reinterpret_cast<std::uintptr_t>(start)] = offset;
    return start;
  }

  std::shared_ptr<const MappedDatabase> database_;
  ArrayRecord record_;
  std::function<void(std::string_view)> report_;
  std::size_t stride_;
  mutable std::vector<std::atomic<const char*>> chunks_;  // Null until checked.
  mutable std::mutex mutex_;
  mutable std::map<std::pair<std::size_t, std::size_t>, Array<char>> joined_;  // By offset and size.
  mutable std::map<std::uintptr_t, std::size_t> offsets_;                      // Of the chunks and copies, by address.
};

}  // namespace

std::uint64_t extend_checksum(std::uint64_t checksum, std::string_view part) {
  return XXH3_64bits_withSeed(part.data(), part.size(), checksum);
}

void write_chunks(DatabaseWriter& database, ArrayRecord& record, std::span<const std::byte> bytes) {
  record.bytes = bytes.size();
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  for (std::size_t first = 0; first < all.size(); first += kChunkBytes)
    record.checksum = extend_checksum(record.checksum, all.substr(first, kChunkBytes));
  std::string value;
  for (std::size_t number = 0; number * kChunkBytes < all.size(); ++number) {
    const std::string_view chunk = all.substr(number * kChunkBytes, kChunkBytes);
    const std::string key = key_of(record, number);
    const std::size_t before =
        kPadding - database.offset_of_next(key.size(), chunk.size() + kPadding + kSeal) % kPadding;
    value.assign(before, static_cast<char>(before)).append(chunk).append(kPadding - before, 0).append(seal_of(record));
    database.put(key, value);
  }
}

bool read_chunks(const DatabaseReader& database, const ArrayRecord& record, std::uint32_t format,
                 const std::function<void(std::size_t, std::string_view)>& on_chunk) {
  std::uint64_t checksum = 0;
  std::size_t bytes = 0;
  database.scan(prefix_of(record), [&](std::string_view /*key*/, std::string_view value) {
    const std::string_view chunk = format == 1 ? value : chunk_in(value, record);
    if (bytes + chunk.size() > record.bytes) throw DatabaseError("an array is too long");
    checksum = extend_checksum(checksum, chunk);
    on_chunk(std::exchange(bytes, bytes + chunk.size()), chunk);
  });
  return bytes == record.bytes && checksum == record.checksum;
}

std::shared_ptr<const Mapping> map_chunks(std::shared_ptr<const MappedDatabase> database, const ArrayRecord& record,
                                          std::function<void(std::string_view)> report) {
  return std::make_shared<MappedChunks>(std::move(database), record, std::move(report));
}

}  // namespace waymark
