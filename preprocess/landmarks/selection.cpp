#include "preprocess/landmarks/selection.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "engine/ch/ch_table.h"

namespace waymark {
namespace {

// A piece this many times smaller than the largest gets no landmarks of its own.
constexpr std::uint32_t kNegligibleRatio = 32;

constexpr std::size_t kLargestSample = 2048;
constexpr std::size_t kTripsPerVertex = 4;

// From each of the sample to each, row after row.
Array<Weight> weights_between(const Hierarchy& hierarchy, std::span<const VertexId> sample, const Workers& workers) {
  std::vector<std::vector<Seed>> seeds;
  for (const VertexId vertex : sample) seeds.push_back({{vertex, {}}});
  const TopEdges top_edges(hierarchy);
  Pool<ChTable::Workspace> workspaces;
  SearchStats stats;
  const ChTable table(hierarchy, top_edges, seeds, workspaces, workers, stats);
  Array<Weight> weights(sample.size() * sample.size());
  workers.for_blocks(sample.size(), CostVector::kSize, [&](std::size_t begin, std::size_t end) {
    Array<CostVector> columns(sample.size());
    SearchStats unused;
    table.compute(std::span(seeds).subspan(begin, end - begin), false, columns, unused);
    for (std::size_t row = begin; row < end; ++row) {
      for (std::size_t column = 0; column < sample.size(); ++column)
        weights[row * sample.size() + column] = std::min(columns[column].weight[row - begin], kInfinity);
    }
  });
  return weights;
}

// How far each candidate's bound falls short on each of some trips.
class Shortfalls {
 public:
  using Row = std::vector<std::uint16_t>;

  Shortfalls(const Array<Weight>& weights, std::size_t size) : rows_(size) {
    const auto weight = [&](std::size_t from, std::size_t to) { return weights[from * size + to]; };
    std::vector<std::pair<std::size_t, std::size_t>> trips;
    std::mt19937_64 random(size);
    Weight heaviest = 1;
    for (std::size_t i = 0; i < kTripsPerVertex * size; ++i) {
      const std::size_t to = random() % size;
      if (weight(i % size, to) == kInfinity) continue;
      trips.emplace_back(i % size, to);
      heaviest = std::max(heaviest, weight(i % size, to));
    }
    const double scale = double{UINT16_MAX} / heaviest;
    std::vector<Weight> to_candidate(size);
    for (std::size_t candidate = 0; candidate < size; ++candidate) {
      for (std::size_t from = 0; from < size; ++from) to_candidate[from] = weight(from, candidate);
      rows_[candidate].reserve(trips.size());
      for (const auto& [from, to] : trips) {
        // Every candidate is perfect for its own trips, which says nothing of the others.
        const Weight bound =
            from == candidate || to == candidate
                ? 0
                : std::max({0, to_candidate[from] - to_candidate[to], weight(candidate, to) - weight(candidate, from)});
        rows_[candidate].push_back(static_cast<std::uint16_t>((weight(from, to) - bound) * scale));
      }
    }
  }

  // The candidate that leaves the least beside `others`.
  std::size_t best_beside(std::span<const std::size_t> others) const {
    Row left(rows_.front().size(), UINT16_MAX);
    for (const std::size_t other : others) std::ranges::transform(left, rows_[other], left.begin(), std::ranges::min);
    const auto total_with = [&](const Row& row) {
      std::uint32_t total = 0;
      for (std::size_t trip = 0; trip < left.size(); ++trip) total += std::min(left[trip], row[trip]);
      return total;
    };
    std::vector<std::uint32_t> totals(rows_.size());
    std::ranges::transform(rows_, totals.begin(), total_with);
    return static_cast<std::size_t>(std::ranges::min_element(totals) - totals.begin());
  }

 private:
  std::vector<Row> rows_;  // By candidate.
};

}  // namespace

std::vector<VertexId> sample_vertices(const Components& components) {
  const std::size_t vertex_count = components.of_vertex.size();
  const std::size_t size = std::min(kLargestSample, static_cast<std::size_t>(2 * std::sqrt(vertex_count)));
  const std::uint32_t smallest = std::ranges::max(components.sizes) / kNegligibleRatio;
  std::mt19937_64 random(vertex_count);
  std::vector<VertexId> sample;
  while (sample.size() < size) {
    const auto vertex = id_at<VertexId>(random() % vertex_count);
    if (components.sizes[components.of_vertex[vertex]] >= smallest) sample.push_back(vertex);
  }
  return sample;
}

Array<VertexId> select_landmarks(const Hierarchy& hierarchy, std::span<const VertexId> sample, std::size_t count,
                                 const Workers& workers) {
  const Shortfalls shortfalls(weights_between(hierarchy, sample, workers), sample.size());
  // The first are chosen knowing little of the others, so all are chosen twice more.
  std::vector<std::size_t> chosen;
  for (std::size_t choice = 0; choice < 3 * count; ++choice) {
    if (chosen.size() == count) chosen.erase(chosen.begin());
    chosen.push_back(shortfalls.best_beside(chosen));
  }
  Array<VertexId> landmarks(count);
  std::ranges::transform(chosen, landmarks.begin(), [&](std::size_t candidate) { return sample[candidate]; });
  return landmarks;
}

}  // namespace waymark
