#include "engine/traffic/row_table.h"

#include <algorithm>
#include <iterator>

namespace waymark {

const RowTable::Chunk* RowTable::chunk_for(const SpeedRow& row) const {
  const auto chunk = std::ranges::lower_bound(chunks_, row.road(), {},
                                              [](const SharedChunk& each) { return each->rows.back().road(); });
  return chunk != chunks_.end() ? chunk->get() : nullptr;
}

const SpeedRow* RowTable::find(const SpeedRow& row) const {
  const Chunk* const chunk = chunk_for(row);
  if (chunk == nullptr) return nullptr;
  const auto found = std::ranges::lower_bound(chunk->rows, row.road(), {}, &SpeedRow::road);
  return found->road() == row.road() ? &*found : nullptr;
}

void RowTable::append(SharedChunk chunk) {
  size_ += chunk->rows.size();
  closures_ += chunk->closures;
  next_expiry_ = std::min(next_expiry_, chunk->next_expiry);
  chunks_.push_back(std::move(chunk));
}

void RowTable::append(std::span<const SpeedRow> rows) {
  constexpr std::size_t kUsualRows = 1024;
  while (!rows.empty()) {
    const auto own = rows.first(rows.size() < 2 * kUsualRows ? rows.size() : kUsualRows);
    Chunk chunk = {{own.begin(), own.end()},
                   static_cast<std::size_t>(std::ranges::count(own, 0U, &SpeedRow::metres_per_hour)),
                   std::ranges::min(own, {}, &SpeedRow::expires).expires};
    append(std::make_shared<const Chunk>(std::move(chunk)));
    rows = rows.subspan(own.size());
  }
}

RowTable RowTable::merged(std::span<const SpeedRow> added, UnixMs now) const {
  RowTable result;
  for (const SharedChunk& chunk : chunks_) {
    const std::span own(added.begin(),
                        chunk == chunks_.back()
                            ? added.end()
                            : std::ranges::upper_bound(added, chunk->rows.back().road(), {}, &SpeedRow::road));
    added = added.subspan(own.size());
    if (own.empty() && chunk->next_expiry > now) {
      result.append(chunk);
    } else {
      result.append(without_expired(merged_rows(chunk->rows, own), now));
    }
  }
  result.append(without_expired({added.begin(), added.end()}, now));
  return result;
}

SpeedRows RowTable::all() const {
  SpeedRows rows;
  rows.reserve(size_);
  for (const SharedChunk& chunk : chunks_) rows.insert(rows.end(), chunk->rows.begin(), chunk->rows.end());
  return rows;
}

SpeedRows RowTable::closing() const {
  SpeedRows rows;
  for (const SharedChunk& chunk : chunks_) {
    if (chunk->closures > 0)
      std::ranges::copy_if(chunk->rows, std::back_inserter(rows),
                           [](const SpeedRow& row) { return row.metres_per_hour == 0; });
  }
  return rows;
}

SpeedRows RowTable::expired(UnixMs now) const {
  SpeedRows rows;
  for (const SharedChunk& chunk : chunks_) {
    if (chunk->next_expiry <= now)
      std::ranges::copy_if(chunk->rows, std::back_inserter(rows),
                           [&](const SpeedRow& row) { return row.expires <= now; });
  }
  return rows;
}

SpeedRows RowTable::lacking_in(const RowTable& other) const {
  SpeedRows rows;
  for (const SharedChunk& chunk : chunks_) {
    if (other.chunk_for(chunk->rows.front()) != chunk.get())
      std::ranges::copy_if(chunk->rows, std::back_inserter(rows),
                           [&](const SpeedRow& row) { return other.find(row) == nullptr; });
  }
  return rows;
}

}  // namespace waymark
