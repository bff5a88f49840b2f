#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "engine/routing/routing_graph.h"
#include "engine/store/store.h"
#include "tests/support/built_town.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

// The town is a little over the size of a large component, so that some closures leave none.
TEST(Scale, SmallComponentsFoundAroundAChangeAreThoseOfTheWholeGraph) {
  int changed = 0;
  for (unsigned seed = 0; seed < 4; seed += kSeedStep) {
    SCOPED_TRACE(seed);
    const BuiltTown built(RandomTown(seed, 27 + 4 * static_cast<int>(seed)), 0);
    const StoreReader store(built.scratch / "dataset");
    const auto network = store.read<Network>("car");
    std::optional<Weighting> before(std::in_place, network, store.read<AccessFlags>("car"));
    auto connectivity = store.read<Connectivity>("car");
    std::mt19937 random(seed);
    std::set<ArcId> closed;
    for (unsigned round = 0; round < 100; round += kSeedStep) {
      std::erase_if(closed, [&](ArcId /*arc*/) { return random() % 40 == 0; });
      // Arcs with near numbers lie near each other, and together cut streets off.
      const std::size_t middle = random();
      for (int i = 0; i < 6; ++i) closed.insert(id_at<ArcId>((middle + random() % 16) % network.arcs.size()));
      Stretches stretches;
      for (const ArcId arc : closed) stretches.push_back({arc, 0, 1, Stretch::kClosed});
      Weighting after(*before, std::make_shared<StretchMap>(stretches), {});
      const Connectivity repaired = find_connectivity(after, connectivity, *before);
      ASSERT_TRUE(repaired.arcs.joined() == find_connectivity(after).arcs.joined()) << round;
      changed += repaired.arcs.joined() != connectivity.arcs.joined() ? 1 : 0;
      connectivity = repaired;
      before.emplace(std::move(after));
    }
  }
  EXPECT_GT(changed, for_these_seeds(20));
}

TEST(Scale, PointsAnywhereOnEarthOrInAnAvoidedAreaGetTheirNearestRoad) {
  const BuiltTown built(1, 14);
  const Coordinate low = built.town.spots.front().place;
  const Polygon area = {{{low.lon - 1, low.lat - 1},
                         {low.lon + 0.008, low.lat - 1},
                         {low.lon + 0.008, low.lat + 0.008},
                         {low.lon - 1, low.lat + 0.008}}};
  std::mt19937 random(1);
  std::uniform_real_distribution share(-1.0, 1.0);
  for (int round = 0; round < 90; ++round) {
    const Coordinate near = {low.lon + share(random) / 100, low.lat + share(random) / 100};
    const std::array<Coordinate, 3> places = {
        near, {wrap_degrees(near.lon + 180), -near.lat}, {180 * share(random), 90 * share(random)}};
    NearestRequest request = {.point = places.at(round % 3), .snapping = Snapping::kAny};
    if (round % 2 == 0) request.vehicle.avoid = {area};
    const double found_m = built.router.nearest(request).at(0).waypoint.distance_m;
    // Asking for all roads looks at each.
    request.count = 100'000;
    ASSERT_EQ(found_m, built.router.nearest(request).at(0).waypoint.distance_m) << round;
  }
}

// Nodes 1 and up, ten metres apart.
std::string ways_along_a_line(int nodes, int copies) {
  std::string xml = R"(<osm version="0.6">)";
  std::string references;
  for (int id = 1; id <= nodes; ++id) {
    xml += fmt::format(R"(<node id="{}" lon="8" lat="{:.5f}"/>)", id, 47 + id * 9e-5);
    references += fmt::format(R"(<nd ref="{}"/>)", id);
  }
  for (int id = 1; id <= copies; ++id)
    xml += fmt::format(R"(<way id="{}">{}<tag k="highway" v="primary"/></way>)", id, references);
  return xml + "</osm>";
}

TEST(Scale, ThePiecesOfAVeryLongWayWithALiveSpeedAddUp) {
  constexpr int kNodes = 5000;
  const Scratch scratch;
  const auto report = build_in(scratch, {scratch.write("line.osm", ways_along_a_line(kNodes, 1))}, {.timezone = "UTC"});
  EXPECT_EQ(report.dataset.profiles.at(0).segments, kNodes / 500);
  const Router router(scratch / "dataset", {.save_traffic = false});
  router.update_traffic({.speeds = {{Way{1}, 36}}});
  for (const Timing& timing : {Timing(), Timing{.depart_at = Time::now()}}) {
    RouteRequest request = {.points = {{8, 47.00009}, {8, 47 + kNodes * 9e-5}}, .annotations = true};
    request.timing = timing;
    const Route route = required(router.route(request));
    const std::vector<Piece>& pieces = route.legs.at(0).pieces;
    ASSERT_EQ(pieces.size(), kNodes - 1);
    EXPECT_NEAR(pieces.front().duration_s, 1, timing.depart_at ? 0.4 : 0.011);
    EXPECT_NEAR(std::transform_reduce(pieces.begin(), pieces.end(), 0.0, std::plus(), std::mem_fn(&Piece::duration_s)),
                route.duration_s, 0.005);
  }
}

TEST(Scale, AJunctionWithTooManyTurnsIsRefusedByItsNode) {
  const Scratch scratch;
  const auto build_copies = [&](int copies) {
    return build_in(scratch, {scratch.write("copies.osm", ways_along_a_line(3, copies))});
  };
  EXPECT_EQ(build_copies(8).dataset.profiles.at(0).segments, 16);
  EXPECT_THAT(error_of(ErrorCode::kTooBig, [&] { build_copies(40); }), HasSubstr("80 roads meet at node 2"));
}

std::uint64_t bytes_of_arrays(const std::filesystem::path& dataset,
                              const std::function<bool(const std::string&)>& counts) {
  const StoreReader store(dataset);
  std::uint64_t bytes = 0;
  for (const auto& [name, record] : store.manifest().arrays) bytes += counts(name) ? record.bytes : 0;
  return bytes;
}

// The top's table is left out: a small graph may spend more on it than a large one.
TEST(Scale, AVertexTakesFewBytesAndProfilesShareTheirWays) {
  const Scratch scratch;
  const auto vertices = build_in(scratch, {sample_map()}).dataset.profiles.at(0).vertices;
  EXPECT_LT(
      bytes_of_arrays(scratch / "dataset", [](const std::string& name) { return !name.ends_with("top_weights"); }) /
          vertices,
      240);
  const StoreReader store(scratch / "dataset");
  const Workers workers(1);
  const ProfileData profile(store, store.manifest().info.profiles.at(0), workers);
  const RoutingGraph stored(profile);
  EXPECT_LT(RoutingGraph(stored, stored.weighting()).bytes_beyond(stored) / vertices, 100);

  const auto is_of_ways = [](const std::string& name) {
    return name.find("osm/") != std::string::npos || name.find("shapes/points") != std::string::npos ||
           name.ends_with("letters");
  };
  const std::uint64_t alone = bytes_of_arrays(scratch / "dataset", is_of_ways);
  build_in(scratch, {sample_map()}, {.profiles = {"car", "truck"}, .landmarks = 0});
  EXPECT_LT(bytes_of_arrays(scratch / "dataset", is_of_ways), alone * 11 / 10);
}

}  // namespace
}  // namespace waymark::test
