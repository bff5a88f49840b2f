#include "engine/ch/hierarchy_writer.h"

#include <algorithm>

#include "waymark/error.h"

namespace waymark {

HierarchyWriter::HierarchyWriter(Hierarchy& hierarchy, const Array<Rank>& rank_of, std::size_t edge_count)
    : hierarchy_(hierarchy), writer_(hierarchy.records.own()), rank_(id_at<Rank>(rank_of.size() - 1)) {
  // Twice what roads need. Room that is never touched takes no memory, and growing would take twice.
  hierarchy.records.own().reserve(4 * (rank_of.size() + edge_count));
  hierarchy.addresses.own().resize(rank_of.size());
  hierarchy.rank_of = Packed<VertexId, Rank>(rank_of);
}

void HierarchyWriter::write_top(std::uint32_t size, const std::function<Weight(Rank, Rank)>& weight_between) {
  const auto for_each_weight = [&](const auto& visit) {
    for (const Rank from : IdRange<Rank>(size)) {
      for (const Rank to : IdRange<Rank>(size)) visit(weight_between(from, to));
    }
  };
  Weight heaviest = 0;
  for_each_weight([&](Weight weight) { heaviest = std::max(heaviest, weight < kInfinity ? weight : 0); });
  const unsigned width = width_for(static_cast<std::uint64_t>(heaviest) + 1);
  hierarchy_.top_size = size;
  hierarchy_.top_width = width;
  hierarchy_.top_weights.own().reserve(std::size_t{size} * size * width / 32 + 1 + kSpareWords);
  BitWriter writer(hierarchy_.top_weights.own());
  for_each_weight([&](Weight weight) {
    writer.append(weight < kInfinity ? static_cast<std::uint64_t>(weight) : mask_of(width), width);
  });
}

void HierarchyWriter::add_original(Direction direction, const ChEdge& edge, std::uint32_t payload) {
  entries_.push_back({direction, edge, {.is_original = true, .payload = payload}});
}

void HierarchyWriter::add_shortcut(Direction direction, Rank head, Rank middle) {
  const auto [from, to] = direction == Direction::kForward ? std::pair(rank_, head) : std::pair(head, rank_);
  const Record below = hierarchy_.record(middle);
  const EdgeId first = below.edge_to(from, middle, Direction::kBackward);
  const EdgeId second = below.edge_to(to, middle, Direction::kForward);
  const Cost cost = below.edge(first.number, middle).cost + below.edge(second.number, middle).cost;
  entries_.push_back({direction, {head, cost}, {.first = first, .second = second}});
}

void HierarchyWriter::close_record() {
  // With the edges into the top together, a search's test for them is easy to predict.
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.direction, entry.edge.head); });
  const auto leaving = static_cast<std::size_t>(std::ranges::count(entries_, Direction::kForward, &Entry::direction));
  const std::uint32_t address = writer_.align("words of hierarchy");

  std::array<unsigned, Record::kWidths> widths{};
  widths.fill(1);
  widths[Record::kCount] = width_for(std::max(leaving, entries_.size() - leaving));
  for (const Entry& entry : entries_)
    widths[Record::kHalf] = std::max(widths[Record::kHalf], width_for(entry.halves.first.number));
  const auto fields_of =
      [&, half = widths[Record::kHalf]](const Entry& entry) -> std::array<std::uint64_t, Record::kHalf> {
    const auto& [head, cost] = entry.edge;
    const auto& [is_original, payload, first, second] = entry.halves;
    const std::uint64_t shortcut =
        (std::uint64_t{address - first.record} << half | first.number) << half | second.number;
    return {std::min(Record::without_sign(index(head)), Record::without_sign(index(head) - index(rank_))),
            static_cast<std::uint32_t>(cost.weight),
            Record::without_sign(static_cast<std::uint32_t>(cost.weight) - static_cast<std::uint32_t>(cost.duration)),
            static_cast<std::uint32_t>(cost.distance),
            is_original ? std::uint64_t{payload} << 1U | 1U : shortcut << 1U};
  };
  for (const Entry& entry : entries_) {
    const auto fields = fields_of(entry);
    for (std::size_t i = 0; i < fields.size(); ++i) widths[i] = std::max(widths[i], width_for(fields[i]));
  }
  if (std::max(widths[Record::kCount], widths[Record::kHalf]) > Record::kWidestCount ||
      std::max(widths[Record::kHead] + widths[Record::kWeight], widths[Record::kVia]) > kWidestField)
    throw Error(ErrorCode::kTooBig, "the graph is too dense for a hierarchy");

  for (std::size_t i = 0; i < widths.size(); ++i) writer_.append(widths[i] - 1, Record::kBitsOfWidth[i]);
  writer_.append(leaving, widths[Record::kCount]);
  writer_.append(entries_.size() - leaving, widths[Record::kCount]);
  for (const Entry& entry : entries_) {
    const auto fields = fields_of(entry);
    for (std::size_t i = 0; i < Record::kVia; ++i) writer_.append(fields[i], widths[i]);
  }
  for (const Entry& entry : entries_) writer_.append(fields_of(entry)[Record::kVia], widths[Record::kVia]);
  hierarchy_.addresses.own()[rank_] = address;
  rank_ = id_at<Rank>(index(rank_) - 1);
  entries_.clear();
}

}  // namespace waymark
