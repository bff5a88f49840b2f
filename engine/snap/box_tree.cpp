#include "engine/snap/box_tree.h"

#include <algorithm>
#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include "engine/base/array.h"

namespace waymark {
namespace {

namespace bg = boost::geometry;

using BoxCorner = bg::model::point<float, 3, bg::cs::cartesian>;
using Entry = std::pair<bg::model::box<BoxCorner>, std::uint32_t>;

Entry::first_type to_model(const BoxTree::Box& box) {
  return {{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
}

}  // namespace

struct BoxTree::Tree : bg::index::rtree<Entry, bg::index::linear<16>> {
  using rtree::rtree;
};

BoxTree::BoxTree(std::span<const Box> boxes) {
  Array<Entry> entries;
  entries.reserve(boxes.size());
  for (const Box& box : boxes) entries.emplace_back(to_model(box), static_cast<std::uint32_t>(entries.size()));
  tree_ = std::make_unique<Tree>(entries.begin(), entries.end());
}

BoxTree::~BoxTree() = default;

void BoxTree::nearest(const SpacePoint& place, std::size_t count, std::vector<Hit>& hits) const {
  const bg::model::point<double, 3, bg::cs::cartesian> point(place.x, place.y, place.z);
  hits.clear();
  tree_->query(bg::index::nearest(point, static_cast<unsigned>(std::min(count, tree_->size()))),
               boost::make_function_output_iterator([&](const Entry& entry) {
                 hits.push_back({bg::distance(point, entry.first), entry.second});
               }));
  std::ranges::sort(hits, {}, &Hit::distance_m);
}

std::vector<std::uint32_t> BoxTree::overlapping(const Box& box) const {
  std::vector<std::uint32_t> found;
  tree_->query(bg::index::intersects(to_model(box)),
               boost::make_function_output_iterator([&](const Entry& entry) { found.push_back(entry.second); }));
  return found;
}

}  // namespace waymark
