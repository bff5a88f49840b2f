#include "engine/cch/front_matrix.h"

#include <algorithm>

namespace waymark {
namespace {

template <class T>
std::size_t padded(std::size_t count) {
  constexpr std::size_t kPerVector = MinPlus::kVectorBytes / sizeof(T);
  return (count + kPerVector - 1) / kPerVector * kPerVector;
}

template <class T>
void ensure_size(Array<T>& array, std::size_t size) {
  if (array.size() < size) array.resize(size);
}

}  // namespace

void FrontMatrix::start(FrontId front) {
  front_ = &dissection_.fronts[front];
  const auto lay_out = [&](Axis& axis, std::span<const Depth> border) {
    axis.border = border.size();
    axis.depths.assign(border.begin(), border.end());
    for (Depth depth = front_->end_depth - front_->size; depth < front_->end_depth; ++depth)
      axis.depths.push_back(depth);
    for (std::size_t i = 0; i < axis.depths.size(); ++i) axis.index_of[axis.depths[i]] = static_cast<Depth>(i);
  };
  lay_out(rows(), dissection_.entrances[front]);
  lay_out(columns(), dissection_.exits[front]);
  stride_ = padded<Shortest>(columns().depths.size());
  ensure_size(entries_, rows().depths.size() * stride_);
  kernels_.clear(std::span(entries_).first(rows().depths.size() * stride_));
  const std::size_t longest = std::max(rows().depths.size(), stride_) + 1;
  ensure_size(onward_, longest);
  ensure_size(reaching_rows_, longest);
  ensure_size(detours_, longest);
  ensure_size(chosen_, longest);
  is_pruned_ = false;
}

void FrontMatrix::add_crossings(FrontId child, const Shortest* crossings) {
  const auto exits = dissection_.exits[child];
  for (std::size_t i = 0; i < exits.size(); ++i) chosen_[i] = columns().index_of[exits[i]];
  for (const Depth entrance : dissection_.entrances[child]) {
    Shortest* const row = entries_.data() + rows().index_of[entrance] * stride_;
    for (const Depth column : std::span(chosen_).first(exits.size())) improve(row[column], *crossings++);
  }
}

// The last row and column go first, so what remains is always the matrix's upper left corner.
void FrontMatrix::contract() {
  std::uint32_t position = front_->first_position;
  for (std::size_t own = front_->size; own-- > 0; ++position) {
    const std::size_t height = rows().border + own;
    const std::size_t width = columns().border + own;
    const Via via(dissection_.order[position]);
    Shortest* const first_row = entries_.data();
    const Shortest* const own_row = first_row + height * stride_;
    for (std::size_t column = 0; column < width; ++column) onward_[column] = {own_row[column].cost, via};
    onward_[width] = kNoPath;
    std::size_t count = 0;
    for (Shortest* row = first_row; row != own_row; row += stride_) {
      reaching_rows_[count] = row;
      count += row[width].cost.weight < kInfinity ? 1 : 0;
    }
    kernels_.contract(std::span(reaching_rows_).first(count), onward_.data(), width);
  }
}

void FrontMatrix::prune() {
  const std::size_t height = rows().depths.size();
  const std::size_t width = columns().depths.size();
  columns().least_stride = padded<Weight>(width);
  rows().least_stride = padded<Weight>(height);
  columns().least.assign(height * columns().least_stride, kInfinity);
  rows().least.assign(width * rows().least_stride, kInfinity);
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      columns().least[row * columns().least_stride + column] = rows().least[column * rows().least_stride + row] =
          at(row, column).cost.weight;
    }
  }
  // From the top down, so that the weights between a vertex's upper neighbours are already the least.
  for (std::size_t own = 0; own < front_->size; ++own) {
    lower_through_neighbours(own, Direction::kForward);
    lower_through_neighbours(own, Direction::kBackward);
  }
  is_pruned_ = true;
}

void FrontMatrix::lower_through_neighbours(std::size_t own, Direction direction) {
  Axis& ahead = axes_[index(direction)];
  Axis& behind = axes_[index(opposite(direction))];
  const std::size_t width = ahead.border + own;
  Weight* const weights = &ahead.least[(behind.border + own) * ahead.least_stride];
  std::size_t count = 0;
  for (std::size_t i = 0; i < width; ++i) {
    // A path can go on from a border vertex only if that is both an entrance and an exit.
    const std::size_t twin = std::min<std::size_t>(behind.index_of[ahead.depths[i]], behind.depths.size() - 1);
    detours_[count] = {&ahead.least[twin * ahead.least_stride], weights[i]};
    count += static_cast<std::size_t>(weights[i] < kInfinity) &
             static_cast<std::size_t>(behind.depths[twin] == ahead.depths[i]);
  }
  // What it lowers past `width` is still the weight of some path.
  kernels_.lower(weights, std::span(detours_).first(count), width);
  for (std::size_t i = 0; i < width; ++i) behind.least[i * behind.least_stride + behind.border + own] = weights[i];
}

void FrontMatrix::append_edges(Direction direction, Edges& edges) {
  const Axis& ahead = axes_[index(direction)];
  const Axis& behind = axes_[index(opposite(direction))];
  const bool is_forward = direction == Direction::kForward;
  const std::size_t step = is_forward ? 1 : stride_;
  std::size_t size = edges.first.back();
  ensure_size(edges.depths, size + front_->size * ahead.depths.size());
  ensure_size(edges.entries, edges.depths.size());
  Depth* const kept_depths = edges.depths.data();
  Shortest* const kept = edges.entries.data();
  const Depth* const depths = ahead.depths.data();
  for (std::size_t own = front_->size; own-- > 0;) {
    const std::size_t line = behind.border + own;
    const Weight* const least = is_pruned_ ? &ahead.least[line * ahead.least_stride] : nullptr;
    const Shortest* const entries = entries_.data() + line * (is_forward ? stride_ : 1);
    // Writing every edge and keeping some is quicker than a branch for each.
    for (std::size_t i = 0; i < ahead.border + own; ++i) {
      const Weight weight = entries[i * step].cost.weight;
      kept_depths[size] = depths[i];
      kept[size] = entries[i * step];
      size += weight <= (least != nullptr ? std::min(least[i], kInfinity - 1) : kInfinity - 1) ? 1 : 0;
    }
    edges.first.push_back(static_cast<std::uint32_t>(size));
  }
}

void FrontMatrix::append_crossings(Array<Shortest>& crossings) const {
  const auto& [exits, entrances] = axes_;
  const std::size_t start = crossings.size();
  crossings.resize(start + entrances.border * exits.border);
  for (std::size_t row = 0; row < entrances.border; ++row)
    std::copy_n(entries_.data() + row * stride_, exits.border, crossings.data() + start + row * exits.border);
}

}  // namespace waymark
