#pragma once

#include <memory>
#include <vector>

#include "engine/traffic/speed_rows.h"

namespace waymark {

// SpeedRows in chunks. One that is derived from another shares the chunks that stay as they are, so a small update is
// quick however many rows there are.
class RowTable {
 public:
  std::size_t size() const { return size_; }
  std::size_t closures() const { return closures_; }
  UnixMs next_expiry() const { return next_expiry_; }

  // Null if it has none for that row's road.
  const SpeedRow* find(const SpeedRow& row) const;

  // With `added`, which overrules it, and without the rows that have expired.
  RowTable merged(std::span<const SpeedRow> added, UnixMs now) const;

  SpeedRows all() const;
  SpeedRows closing() const;
  SpeedRows expired(UnixMs now) const;
  // Those for whose roads `other` has none.
  SpeedRows lacking_in(const RowTable& other) const;

 private:
  struct Chunk {
    SpeedRows rows;  // Never empty.
    std::size_t closures = 0;
    UnixMs next_expiry = SpeedRow::kNever;
  };
  using SharedChunk = std::shared_ptr<const Chunk>;

  const Chunk* chunk_for(const SpeedRow& row) const;
  void append(SharedChunk chunk);
  void append(std::span<const SpeedRow> rows);

  std::vector<SharedChunk> chunks_;
  std::size_t size_ = 0;
  std::size_t closures_ = 0;
  UnixMs next_expiry_ = SpeedRow::kNever;
};

}  // namespace waymark
