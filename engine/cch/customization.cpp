#include "engine/cch/customization.h"

#include <bit>
#include <numeric>

#include "engine/base/pool.h"
#include "engine/cch/front_matrix.h"

namespace waymark {
namespace {

// Below this many vertices in a cell's front and border, pruning costs more than it saves searches.
constexpr std::size_t kSmallestPrunedFront = 40;

MetricBlock::Side side_of(const FrontMatrix::Edges& edges) {
  const std::size_t size = edges.first.back();
  const Depth* const depths = edges.depths.data();
  const Shortest* const entries = edges.entries.data();
  const std::uint32_t* const first = edges.first.data();
  using Pair = PairArray::Pair;
  std::array<std::uint32_t, 4> bits{};
  for (const Shortest& entry : std::span(entries, size))
    std::ranges::transform(bits, std::bit_cast<decltype(bits)>(entry), bits.begin(), std::bit_or());
  const auto any = std::bit_cast<Shortest>(bits);
  const unsigned any_depth = std::reduce(depths, depths + size, 0U, std::bit_or());
  const unsigned any_count =
      std::transform_reduce(first + 1, first + edges.first.size(), first, 0U, std::bit_or(), std::minus());
  return {
      {edges.first.size() - 1, Pair(size, any_count),
       [=](std::size_t i) { return Pair(first[i], first[i + 1] - first[i]); }},
      {size, Pair(any_depth, any.cost.weight), [=](std::size_t i) { return Pair(depths[i], entries[i].cost.weight); }},
      {size, Pair(any.cost.duration, any.cost.distance),
       [=](std::size_t i) { return Pair(entries[i].cost.duration, entries[i].cost.distance); }},
      {size, any.via.as_pair(), [=](std::size_t i) { return entries[i].via.as_pair(); }}};
}

class BlockMaker {
 public:
  BlockMaker(const Dissection* dissection, const Weighting* weighting)
      : dissection_(*dissection), weighting_(*weighting), matrix_(*dissection) {}

  // The blocks below must be in `metric` already.
  std::shared_ptr<const MetricBlock> make(BlockId id, const Metric& metric) {
    for (FrontMatrix::Edges& side : sides_) side.first.resize(1);
    waiting_.clear();
    look_up_moves(id);
    for (const FrontId front : dissection_.fronts_in(id)) contract(front, metric);

    auto block = std::make_shared<MetricBlock>();
    block->first_position = dissection_.fronts[dissection_.first_front[index(id)]].first_position;
    block->crossings = waiting_;
    block->sides = {side_of(sides_[0]), side_of(sides_[1])};
    return block;
  }

 private:
  // All at once, so that the waits for memory overlap.
  void look_up_moves(BlockId block) {
    constexpr std::size_t kAhead = 16;
    first_input_ = dissection_.first_input[index(dissection_.first_front[index(block)])];
    inputs_.resize(dissection_.first_input[index(dissection_.first_front[index(block) + 1])] - first_input_);
    Dissection::Input* next = inputs_.data();
    dissection_.inputs.for_each(first_input_, inputs_.size(), [&](const Dissection::Input& input) { *next++ = input; });
    const Network& network = weighting_.network();
    const auto move_at = [&](std::size_t i) { return inputs_[std::min(i, inputs_.size() - 1)].move; };
    moves_.resize(inputs_.size());
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      network.moves.items.prefetch(move_at(i + 2 * kAhead));
      network.arcs.prefetch(index(network.moves.items[move_at(i + kAhead)].arc));
      const Move& move = network.moves.items[move_at(i)];
      moves_[i] = {weighting_.cost(move), Via(move.arc)};
    }
  }

  void contract(FrontId id, const Metric& metric) {
    const Dissection::Front& front = dissection_.fronts[id];
    matrix_.start(id);
    for (const std::uint32_t input :
         IdRange(dissection_.first_input[index(id)], dissection_.first_input[index(id) + 1]))
      matrix_.add_move(inputs_[input - first_input_], moves_[input - first_input_]);
    const bool is_leaf = front.children[0] == kNone<FrontId>;
    if (!is_leaf) {
      add_child(front.children[1], front.block, metric);
      add_child(front.children[0], front.block, metric);
    }
    matrix_.contract();
    if (!is_leaf && front.size + dissection_.exits[id].size() >= kSmallestPrunedFront) matrix_.prune();
    for (const Direction direction : {Direction::kForward, Direction::kBackward})
      matrix_.append_edges(direction, sides_[index(direction)]);
    matrix_.append_crossings(waiting_);
  }

  void add_child(FrontId child, BlockId block, const Metric& metric) {
    if (const BlockId below = dissection_.fronts[child].block; below != block)
      return matrix_.add_crossings(child, metric[below].crossings.data());
    const std::size_t start = waiting_.size() - dissection_.entrances[child].size() * dissection_.exits[child].size();
    matrix_.add_crossings(child, waiting_.data() + start);
    waiting_.resize(start);
  }

  const Dissection& dissection_;
  const Weighting& weighting_;
  FrontMatrix matrix_;
  std::array<FrontMatrix::Edges, 2> sides_;
  std::uint32_t first_input_ = 0;  // Of the block.
  Array<Dissection::Input> inputs_;
  Array<Shortest> moves_;
  Array<Shortest> waiting_;  // A stack: the crossings of the fronts whose parent is yet to come.
};

// None of the blocks may depend on another of them.
void make_blocks(std::span<const BlockId> blocks, Metric& metric, const Dissection& dissection,
                 const Weighting& weighting, const Workers& workers, Pool<BlockMaker>& makers) {
  workers.for_blocks(blocks.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    metric.blocks[index(blocks[i])] = makers.borrow(&dissection, &weighting)->make(blocks[i], metric);
  });
}

// Makes the blocks that `metric` lacks, and all above them, in waves.
Metric complete(Metric metric, const Dissection& dissection, const Weighting& weighting, const Workers& workers) {
  std::vector<std::vector<BlockId>> waves;
  std::vector<std::size_t> wave_of(metric.blocks.size(), 0);
  for (const BlockId block : IdRange<BlockId>(metric.blocks.size())) {
    const std::size_t wave = wave_of[index(block)];
    if (wave == 0 && metric.blocks[index(block)]) continue;
    if (wave == waves.size()) waves.emplace_back();
    waves[wave].push_back(block);
    if (const BlockId above = dissection.block_above(block); above != kNone<BlockId>)
      wave_of[index(above)] = std::max(wave_of[index(above)], wave + 1);
  }
  Pool<BlockMaker> makers;
  for (const std::vector<BlockId>& wave : waves) make_blocks(wave, metric, dissection, weighting, workers, makers);
  return metric;
}

}  // namespace

Metric customize(const Dissection& dissection, const Weighting& weighting, const Workers& workers) {
  return complete({decltype(Metric::blocks)(dissection.block_count())}, dissection, weighting, workers);
}

Metric customize_cells(const Dissection& dissection, const Weighting& weighting, const Workers& workers) {
  Metric metric = {decltype(Metric::blocks)(dissection.block_count())};
  std::vector<BlockId> cells;
  for (const BlockId block : IdRange<BlockId>(dissection.block_count())) {
    if (dissection.is_cell(block)) cells.push_back(block);
  }
  Pool<BlockMaker> makers;
  make_blocks(cells, metric, dissection, weighting, workers, makers);
  return metric;
}

Metric customize(const Dissection& dissection, const Weighting& weighting, const Metric& base,
                 const Weighting& base_weighting, const Workers& workers) {
  Metric metric = base;
  for (const VertexId tail : weighting.vertices_differing_from(base_weighting)) {
    for (const Move& move : weighting.network().moves[tail]) {
      const FrontId lower = std::min(dissection.places[tail].front, dissection.places[move.head].front);
      metric.blocks[index(dissection.fronts[lower].block)] = nullptr;
    }
  }
  return complete(std::move(metric), dissection, weighting, workers);
}

}  // namespace waymark
